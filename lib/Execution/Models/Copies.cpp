//===- Copies.cpp - The runtime's copies and fills ------------------------===//

#include "Execution/Models/RuntimeCall.h"

using namespace clang;

namespace cudalint {

Term RuntimeCall::symbol(Role R) {
  Term Address = Terms.lost(U64);
  const auto Targets =
      I.Record.targets(argument(R) ? argument(R)->Value : Address, I.Now.When);
  for (const Target &T : Targets) {
    const Region &Given = *T.Memory;
    Term Own = Terms.lost(U64);
    if (Given.OnDevice || (Given.In == Space::Managed && Given.Declaration))
      Own = Terms.address((Given.OnDevice ? *Given.OnDevice : Given).Id,
                          T.Offset);
    else if (Targets.size() == 1 && Given.In != Space::Unknown &&
             Given.In != Space::Opaque)
      I.record(C.At, BadSymbol{{}, &Given});
    Address = &T == Targets.begin() ? Own : Terms.select(T.When, Own, Address);
  }
  return Address;
}

namespace {

class CopyCall : RuntimeCall {
public:
  CopyCall(Interpreter &I, const Call &C, const RuntimeFunction &Row)
      : RuntimeCall(I, C, Row) {}

  Graphs::Job prepare() {
    Term Byte = Row.has(Role::Value) ? value(Role::Value) : nullptr;
    const Copy Read = Row.Does == Effect::AddFillNode ? fillNode(Byte)
                      : Row.has(Role::Parameters)     ? copy3D()
                                                      : copy();
    return [&I = I, At = C.At, Read, Byte](Term Stream) {
      if (!Read.To.Pointer)
        return;
      Copy E = Read;
      E.Stream = Stream;
      Version Write{E.From.Pointer ? Version::Sort::Copy : Version::Sort::Fill,
                    nullptr, nullptr, E.Bytes};
      Write.Value = Byte;
      Write.Order = I.Log ? I.Log->Events.size() : 0;
      if (!E.Rows->isConstant(1)) {
        Write.Rows = E.Rows;
        Write.Pitch = E.To.Pitch;
      }
      I.record(At, E);
      I.writeRange(E.To.Pointer, Write, E.From.Pointer);
      // The slices of a 3-D copy need not follow each other.
      if (E.Function->has(Role::Parameters) && Write.Pitch)
        I.forgetBytes(E.To.Pointer, nullptr);
    };
  }

private:
  Copy::Side side(Role Plain, Role Symbol, Role Pitch) {
    const Call::Argument *A = argument(Row.has(Plain) ? Plain : Symbol);
    if (!A)
      return {};
    Copy::Side S;
    S.Pointer = Row.has(Plain)
                    ? value(Plain)
                    : Terms.add(symbol(Symbol), value(Role::SymbolOffset));
    S.Pitch = Row.has(Pitch) ? value(Pitch) : nullptr;
    S.Argument = A->Written;
    return S;
  }

  Copy copy() {
    const std::optional<CopyDirection> Named = directionIn(Row.Name);
    return {{},
            &Row,
            side(Role::Destination, Role::DestinationSymbol,
                 Role::DestinationPitch),
            side(Role::Source, Role::SourceSymbol, Role::SourcePitch),
            value(Role::Bytes),
            Row.has(Role::Rows) ? value(Role::Rows) : Terms.constant(1, U64),
            Named                       ? Terms.constant(unsigned(*Named), U32)
            : argument(Role::Direction) ? value(Role::Direction)
                                        : nullptr};
  }

  Copy fillNode(Term &Byte) {
    auto Part = [&](StringRef Name) {
      return Terms.cast(
          field(value(Role::Parameters), pointeeOf(Role::Parameters), Name),
          U64);
    };
    Byte = Part("value")->isConstant(0) ? Part("value") : nullptr;
    return {{},
            &Row,
            {Part("dst"), Part("pitch")},
            {},
            Terms.mul(Part("width"), Part("elementSize")),
            Part("height")};
  }

  /// A 3-D copy is logged as the rows of all its slices.
  Copy copy3D() {
    Term Parameters = value(Role::Parameters);
    auto Part = [&](StringRef Outer, StringRef Name) {
      const auto [Object, T] =
          I.member(Parameters, pointeeOf(Role::Parameters), Outer);
      return field(Object, T, Name);
    };
    auto Side = [&](const Twine &Prefix) {
      const std::string Pointer = (Prefix + "Ptr").str(),
                        Position = (Prefix + "Pos").str();
      Term Pitch = Part(Pointer, "pitch");
      Term Rows =
          Terms.add(Terms.mul(Part(Position, "z"), Part(Pointer, "ysize")),
                    Part(Position, "y"));
      return Copy::Side{
          Terms.add(Part(Pointer, "ptr"),
                    Terms.add(Terms.mul(Rows, Pitch), Part(Position, "x"))),
          Pitch};
    };
    Copy E{{},
           &Row,
           Side("dst"),
           Side("src"),
           Part("extent", "width"),
           Terms.mul(Part("extent", "height"), Part("extent", "depth")),
           field(Parameters, pointeeOf(Role::Parameters), "kind"),
           stream()};
    // With a CUDA array on one side, the width counts elements and not bytes.
    for (auto [Name, S] : {std::pair("dstArray", &E.To), {"srcArray", &E.From}})
      if (!field(Parameters, pointeeOf(Role::Parameters), Name)->isConstant(0))
        S->Pointer = E.Bytes = Terms.lost(U64);
    return E;
  }
};

} // namespace

Graphs::Job prepareCopy(Interpreter &I, const Call &C,
                        const RuntimeFunction &Row) {
  return CopyCall(I, C, Row).prepare();
}

} // namespace cudalint
