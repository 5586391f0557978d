//===- Containers.cpp - Vectors, arrays and initialiser lists -------------===//
//
// A vector is modelled as two words at the start of its object: the address of
// its elements, and their number. An initialiser list has the same layout.
//
//===----------------------------------------------------------------------===//

#include "Cuda/TorchApi.h"
#include "Execution/Models/Models.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudalint {

namespace {

enum class Kind { None, Vector, Array, List };

const ClassTemplateSpecializationDecl *instanceOf(QualType T) {
  return dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      T.isNull() ? nullptr : T->getAsCXXRecordDecl());
}

Kind kindOf(QualType T) {
  const ClassTemplateSpecializationDecl *Class = instanceOf(T);
  if (!Class || elementOf(T).isNull() || !isLibrary(Class) ||
      Class->getTemplateArgs().size() > 2)
    return Kind::None;
  if (nameOf(Class) == "vector" && elementOf(T)->isBooleanType())
    return Kind::None;
  return llvm::StringSwitch<Kind>(nameOf(Class))
      .Cases({"vector", "host_vector", "device_vector", "vector_base"},
             Kind::Vector)
      .Case("array", Kind::Array)
      .Case("initializer_list", Kind::List)
      .Default(Kind::None);
}

class Container {
public:
  Container(Interpreter &I, Term Object, QualType T,
            const Expr *Written = nullptr)
      : I(I), Terms(I.Terms), Object(Object), T(T), Element(elementOf(T)),
        Written(Written) {}

  Term data() {
    auto Name = [&] { return name(); };
    return kindOf(T) == Kind::Array ? Object
                                    : I.load(Object, {U64, true, Name});
  }
  Term count() {
    if (kindOf(T) == Kind::Array)
      return Terms.constant(
          instanceOf(T)->getTemplateArgs()[1].getAsIntegral().getZExtValue(),
          U64);
    auto Name = [&] { return name() + ".size()"; };
    return I.load(I.offset(Object, 8), {U64, false, Name});
  }
  Term at(Term Index) {
    return Terms.add(data(),
                     Terms.times(Terms.cast(Index, I64), I.sizeOf(Element)));
  }

  Term ask(const Call &C, StringRef Name, ArrayRef<Call::Argument> Arguments) {
    if (Name == "size" || Name == "empty")
      return resultOf(I, C, Name == "size" ? count() : Terms.is(count(), 0));
    if (Name == "data" || Name == "begin" || Name == "cbegin")
      return resultOf(I, C, data());
    if (Name == "end" || Name == "cend")
      return resultOf(I, C, at(count()));
    Term Index = nullptr;
    if ((Name == "at" || C.Callee->getOverloadedOperator() == OO_Subscript) &&
        Arguments.size() == 1)
      Index = I.valueOf(Arguments[0]);
    else if (Name == "front" || Name == "back")
      Index = Name == "front" ? Terms.constant(0) : Terms.plus(count(), -1);
    // Thrust hands out an object that holds the element's address.
    return !Index ? nullptr : C.Result ? resultOf(I, C, at(Index)) : at(Index);
  }

  Term change(const Call &C) {
    const StringRef Name = C.name();
    if (isa<CXXDestructorDecl>(C.Callee)) {
      const Region *Buffer = I.Record.regionOf(data(), I.Now.When);
      if (Buffer && Buffer->From == Allocator::Container &&
          Buffer->In == Space::DeviceHeap)
        I.record(C.At, Release{{},
                               data(),
                               Allocator::Container,
                               "the vector's destructor"});
    } else if (isa<CXXConstructorDecl>(C.Callee) || Name == "assign" ||
               C.Callee->getOverloadedOperator() == OO_Equal) {
      assign(C);
    } else if ((Name == "resize" && C.size() > 0) || Name == "clear") {
      grow(C,
           Name == "clear" ? Terms.constant(0, U64) : I.valueOf(C.Arguments[0]),
           /*Keep=*/true);
    } else if (Name == "push_back" || Name == "emplace_back") {
      Term Last = count();
      grow(C, Terms.plus(Last, 1), /*Keep=*/true);
      I.emplace(at(Last), Element, C.Arguments, C.At);
      return at(Last);
    } else if (Name == "reserve") {
      // The elements may now be written through data(), so no size is claimed.
      grow(C, count(), /*Keep=*/true).Size = nullptr;
    } else {
      return nullptr;
    }
    return Object;
  }

private:
  std::string name() {
    const Region *Holder = I.Record.regionOf(Object, I.Now.When);
    if (Holder && Holder->Size && Holder->Size->isConstant(I.sizeOf(T)))
      return Holder->Name.str();
    return sourceText(Written, I.AST);
  }

  Space space() const {
    const TemplateArgumentList &Arguments = instanceOf(T)->getTemplateArgs();
    const bool HasAllocator = Arguments.size() > 1 &&
                              Arguments[1].getKind() == TemplateArgument::Type;
    return llvm::StringSwitch<Space>(
               HasAllocator
                   ? nameOf(Arguments[1].getAsType()->getAsCXXRecordDecl())
                   : "")
        .Case("allocator", Space::HostHeap)
        .Case("device_allocator", Space::DeviceHeap)
        .Default(Space::Unknown);
  }

  /// Gives the vector a new buffer for Count elements.
  Region &grow(const Call &C, Term Count, bool Keep) {
    Term Old = Keep ? data() : nullptr, OldCount = Keep ? count() : nullptr;
    Count = Terms.cast(Count, U64);
    Region &Buffer =
        I.allocate(space(), Allocator::Container,
                   Terms.times(Count, I.sizeOf(Element)), cast<Expr>(C.At));
    Buffer.Name = StringRef(name()).copy(I.Record.Arena);
    Term Address = I.Store.addressOf(Buffer);
    // New elements are zero, unless the caller goes on to set them.
    I.fillBytes(Address, Buffer.Size,
                Element->isArithmeticType() && C.size() < 2 &&
                        C.name() != "reserve"
                    ? Terms.constant(0)
                    : nullptr);
    if (Keep && !OldCount->isConstant(0))
      I.copyBytes(Address, Old, Terms.times(OldCount, I.sizeOf(Element)));
    I.store(Object, Address);
    I.store(I.offset(Object, 8), Count);
    return Buffer;
  }

  void assign(const Call &C) {
    if (C.size() == 0 || nameOf(C.Arguments[0].Type->getAsCXXRecordDecl())
                             .ends_with("allocator"))
      return void(grow(C, Terms.constant(0, U64), false));
    const Call::Argument &First = C.Arguments[0];
    if (First.Type->isIntegerType()) {
      Term Count = I.valueOf(First);
      grow(C, Count, false);
      constexpr Wide MaxCopies = 8;
      if (C.size() > 1 && C.Arguments[1].Type->isIntegerType() &&
          Count->isConstant() && Count->value() <= MaxCopies)
        for (Wide Index = 0; Index < Count->value(); ++Index)
          I.emplace(at(Terms.constant(Index)), Element, C.Arguments[1], C.At);
      else if (C.size() > 1 && Element->isIntegerType())
        fillElements(I, data(), Count,
                     C.Arguments[1].Type->isIntegerType()
                         ? I.valueOf(C.Arguments[1])
                         : Terms.constant(0),
                     Element);
      return;
    }
    if (kindOf(First.Type) == Kind::None) {
      const bool IsRange = C.size() > 1 && First.Type->isPointerType() &&
                           I.sizeOf(First.Type->getPointeeType());
      if (!IsRange) {
        grow(C, Terms.lost(U64), false);
        return I.forgetBytes(data(), nullptr);
      }
      if (space() == Space::HostHeap)
        I.touch(First.Value, 1, Mode::Read, First.Written, nullptr, C.Callee);
      return void(grow(
          C,
          Terms.binary(
              Op::Div, Terms.sub(I.valueOf(C.Arguments[1]), I.valueOf(First)),
              Terms.constant(I.sizeOf(First.Type->getPointeeType()), U64)),
          false));
    }
    Container Source(I, First.Value, First.Type, First.Written);
    Term Data = Source.data(), Count = Source.count();
    if (C.Callee->getParamDecl(0)->getType()->isRValueReferenceType() &&
        kindOf(First.Type) == Kind::Vector) {
      Source.grow(C, Terms.constant(0, U64), false);
      I.store(Object, Data);
      return I.store(I.offset(Object, 8), Count);
    }
    grow(C, Count, false);
    if ((Element.isTriviallyCopyableType(I.AST) || isTensor(Element)) &&
        I.AST.hasSameUnqualifiedType(Element, Source.Element))
      I.copyBytes(data(), Data, Terms.times(Count, I.sizeOf(Element)));
    else
      I.forgetBytes(data(), nullptr);
  }

  Interpreter &I;
  TermPool &Terms;
  Term Object;
  QualType T, Element;
  const Expr *Written;
};

} // namespace

Term modelContainer(Interpreter &I, const Call &C) {
  if (!C.This)
    return C.size() == 1 && kindOf(C.Arguments[0].Type) != Kind::None
               ? Container(I, C.Arguments[0].Value, C.Arguments[0].Type,
                           C.Arguments[0].Written)
                     .ask(C, C.name(), {})
               : nullptr;
  const Kind Is = kindOf(C.ObjectType);
  if (Is == Kind::None)
    return isa<CXXDestructorDecl>(C.Callee) ? modelWrapper(I, C) : nullptr;
  Container Own(I, C.This, C.ObjectType, C.Object);
  if (Term Answer = Own.ask(C, C.name(), C.Arguments))
    return Answer;
  const bool CanChange = Is == Kind::Vector && !I.onDevice() &&
                         (isa<Expr>(C.At) || isa<CXXDestructorDecl>(C.Callee));
  return CanChange ? Own.change(C) : nullptr;
}

} // namespace cudalint
