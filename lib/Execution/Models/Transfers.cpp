//===- Transfers.cpp - Libraries that load and store for a kernel ---------===//

#include "Execution/Models/Models.h"

using namespace clang;

namespace cudalint {

static ArrayRef<TemplateArgument> templateArgumentsOf(QualType T) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      T.isNull() ? nullptr : T->getAsCXXRecordDecl());
  return Instance ? Instance->getTemplateArgs().asArray()
                  : ArrayRef<TemplateArgument>();
}

static int64_t numberIn(const TemplateArgument &A) {
  return A.getKind() == TemplateArgument::Integral
             ? A.getAsIntegral().getExtValue()
             : 0;
}

static StringRef classIn(const TemplateArgument &A) {
  return A.getKind() == TemplateArgument::Type
             ? nameOf(A.getAsType()->getAsCXXRecordDecl())
             : "";
}

/// The size of what a plain pointer points to; 0 for anything else.
static int64_t elementBytes(Interpreter &I, const Call::Argument &A) {
  return A.Type->isPointerType() ? I.sizeOf(A.Type->getPointeeType()) : 0;
}

static void transfer(Interpreter &I, const Call &C, const Call::Argument &Place,
                     Term Count, int64_t Bytes, Mode How) {
  I.touchRange(I.valueOf(Place), Count, Bytes, How, Place.Written, C.Callee);
}

/// `load_matrix_sync(fragment, p, ld, layout)` and `store_matrix_sync(p,
/// fragment, ld, layout)` touch a tile whose lines lie ld elements apart.
static bool transferTile(Interpreter &I, const Call &C) {
  const bool Stores = C.name() == "store_matrix_sync";
  if ((!Stores && C.name() != "load_matrix_sync") || C.size() < 3)
    return false;
  const Call::Argument &Place = C.Arguments[!Stores];
  // fragment<Use, m, n, k, T, Layout>
  const ArrayRef<TemplateArgument> Of =
      templateArgumentsOf(C.Arguments[Stores].Type);
  if (Of.size() != 6 || !elementBytes(I, Place))
    return false;
  const int64_t Rows = numberIn(Of[classIn(Of[0]) == "matrix_b" ? 3 : 1]),
                Columns = numberIn(Of[classIn(Of[0]) == "matrix_a" ? 3 : 2]);
  TermPool &Terms = I.Terms;
  Term Leading = Terms.cast(I.valueOf(C.Arguments[2]), I64);
  auto Span = [&](int64_t Lines, int64_t Length) {
    return Terms.plus(Terms.times(Leading, Lines - 1), Length);
  };
  constexpr Wide MemRowMajor = 0;
  Term ByRows = C.size() > 3 ? Terms.is(I.valueOf(C.Arguments[3]), MemRowMajor)
                             : Terms.boolean(classIn(Of[5]) == "row_major");
  transfer(I, C, Place,
           Terms.select(ByRows, Span(Rows, Columns), Span(Columns, Rows)),
           elementBytes(I, Place), Stores ? Mode::Write : Mode::Read);
  return true;
}

/// CUB's `Load(p, items, valid)` and `Store(p, items, valid)` touch one run of
/// elements for the whole block or warp, in whatever order.
static bool transferItems(Interpreter &I, const Call &C) {
  const StringRef Class = C.className();
  const bool ByBlock = Class == "BlockLoad" || Class == "BlockStore";
  if ((!ByBlock && Class != "WarpLoad" && Class != "WarpStore") ||
      !Class.ends_with(C.name()) || C.name().empty() || C.size() < 2)
    return false;
  // BlockLoad<T, X, Items, Algorithm, Y, Z>; WarpLoad<T, Items, Algorithm,
  // Lanes>
  const ArrayRef<TemplateArgument> Of = templateArgumentsOf(C.ObjectType);
  const Call::Argument &Place = C.Arguments[0];
  if (Of.size() < (ByBlock ? 6U : 4U) || !elementBytes(I, Place))
    return false;
  Term Count = I.Terms.constant(
      Wide(numberIn(Of[1])) *
      (ByBlock ? numberIn(Of[2]) * numberIn(Of[4]) * numberIn(Of[5])
               : numberIn(Of[3])));
  if (C.size() > 2)
    Count = I.Terms.binary(Op::Min, Count, I.valueOf(C.Arguments[2]));
  transfer(I, C, Place, Count, elementBytes(I, Place),
           C.name() == "Store" ? Mode::Write : Mode::Read);
  return true;
}

/// The forms of `memcpy_async`: `(to, from, bytes, ...)` or `(to, count, from,
/// count)`, with or without a group in front.
static bool copyAsynchronously(Interpreter &I, const Call &C) {
  const ArrayRef<Call::Argument> Rest =
      ArrayRef(C.Arguments).drop_until([](const Call::Argument &A) {
        return A.Type->isPointerType();
      });
  if (!C.name().ends_with("memcpy_async") || Rest.size() < 3)
    return false;
  // A size may come as a `cuda::aligned_size_t`, which holds only that.
  auto Size = [&](const Call::Argument &A) {
    return A.Type->isRecordType() ? I.load(A.Value, {U64})
                                  : I.Terms.cast(I.valueOf(A), U64);
  };
  const bool CountsElements = !Rest[1].Type->isPointerType();
  if (CountsElements && (Rest.size() < 4 || !elementBytes(I, Rest[0])))
    return false;
  Term Count = CountsElements
                   ? I.Terms.binary(Op::Min, Size(Rest[1]), Size(Rest[3]))
                   : Size(Rest[2]);
  // The primitive fills its last bytes with zeros, and does not read those.
  Term Read = C.name().starts_with("__pipeline") && Rest.size() > 3
                  ? I.Terms.sub(Count, Size(Rest[3]))
                  : Count;
  const int64_t Bytes = CountsElements ? elementBytes(I, Rest[0]) : 1;
  transfer(I, C, Rest[CountsElements ? 2 : 1], Read, Bytes, Mode::Read);
  transfer(I, C, Rest[0], Count, Bytes, Mode::Write);
  return true;
}

/// An `atomic_ref` is modelled as the address that it was made from.
static bool useAtomicReference(Interpreter &I, const Call &C) {
  if (!C.This || C.ObjectType.isNull() ||
      nameOf(C.ObjectType->getAsCXXRecordDecl()) != "atomic_ref" ||
      elementOf(C.ObjectType).isNull())
    return false;
  Term Place = I.load(C.This, {U64, true});
  I.touch(Place, I.sizeOf(elementOf(C.ObjectType)), Mode::Atomic, C.At, nullptr,
          C.Callee);
  I.forgetObject(Place, elementOf(C.ObjectType));
  return true;
}

Term modelTransfer(Interpreter &I, const Call &C) {
  if (!I.onDevice())
    return nullptr;
  if (isa<CXXConstructorDecl>(C.Callee) && C.size() == 1 &&
      (C.className() == "atomic_ref" || C.className() == "aligned_size_t")) {
    const Call::Argument &From = C.Arguments[0];
    I.store(C.This, I.AST.hasSameUnqualifiedType(From.Type, C.ObjectType)
                        ? I.load(From.Value, {U64, true})
                    : C.className() == "atomic_ref"
                        ? From.Value
                        : I.Terms.cast(I.valueOf(From), U64));
    return C.This;
  }
  const bool IsAtomic = useAtomicReference(I, C);
  if (!IsAtomic && !transferTile(I, C) && !transferItems(I, C) &&
      !copyAsynchronously(I, C))
    return nullptr;
  // Which thread touches which element, and when, is not followed.
  I.record(C.At, Barrier{{}, Scope::Unknown, nullptr, C.name()});
  Call Arguments = C;
  Arguments.This = nullptr;
  I.escape(Arguments, Fill::Opaque);
  return exchanged(I, C);
}

} // namespace cudalint
