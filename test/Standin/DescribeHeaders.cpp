//===- DescribeHeaders.cpp - Lists what headers promise their users -------===//
//
// describe-headers FOLDER COMPILER ARGUMENT... <SOURCE
//
// Prints one line for each fact that SOURCE and its headers under FOLDER
// declare, in a form that does not depend on how they spell it. Two sets of
// headers agree where their lines are equal.
//
//===----------------------------------------------------------------------===//

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace {

class Describer {
public:
  Describer(ASTContext &Context, StringRef Folder)
      : Context(Context), Folder(Folder), Policy(Context.getPrintingPolicy()) {
    Policy.AnonymousTagLocations = false;
    Policy.SuppressTagKeyword = true;
  }

  /// \p Scope is what stands before the members' names.
  void describeMembers(const DeclContext &Parent, const std::string &Scope) {
    for (const Decl *D : Parent.decls()) {
      if (const auto *Linkage = dyn_cast<LinkageSpecDecl>(D))
        describeMembers(*Linkage, Scope);
      else if (const auto *Named = dyn_cast<NamedDecl>(D))
        if (isVisible(*Named))
          describe(*Named, Scope);
    }
  }

private:
  bool isVisible(const NamedDecl &D) const {
    const SourceManager &Sources = Context.getSourceManager();
    SourceLocation Place = Sources.getExpansionLoc(D.getLocation());
    return !D.isImplicit() && D.getAccess() != AS_private &&
           D.getAccess() != AS_protected &&
           (Sources.isInMainFile(Place) ||
            Sources.getFilename(Place).starts_with(Folder));
  }

  void describe(const NamedDecl &D, const std::string &Scope) {
    std::string Name = Scope + D.getNameAsString();
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(&D))
      describeMembers(*Namespace, Name + "::");
    else if (const auto *Enum = dyn_cast<EnumDecl>(&D))
      describeEnum(*Enum, Scope);
    else if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D))
      print("typedef {0} = {1}", Name, spell(Alias->getUnderlyingType()));
    else if (const auto *Function = dyn_cast<FunctionDecl>(&D))
      describeFunction(*Function, Name);
    else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D))
      describeCalls(*Template->getTemplatedDecl(), Name);
    else if (isa<ClassTemplateDecl>(D))
      print("class template {0}", Name);
    else if (const auto *Record = dyn_cast<CXXRecordDecl>(&D))
      describeRecord(*Record);
  }

  void describeEnum(const EnumDecl &Enum, const std::string &Scope) {
    for (const EnumConstantDecl *Item : Enum.enumerators())
      print("enumerator {0}{1} of {2} = {3}", Scope, Item->getName(),
            spell(Context.getCanonicalTagType(&Enum)),
            Item->getInitVal().getExtValue());
  }

  void describeFunction(const FunctionDecl &Function, const std::string &Name) {
    describeCalls(Function, Name);
    std::vector<std::string> Parameters;
    for (const ParmVarDecl *Parameter : Function.parameters())
      Parameters.push_back(
          spell(Context.getSignatureParameterType(Parameter->getType())) +
          spellDefault(*Parameter));
    print("function {0}({1}) -> {2}", Name, llvm::join(Parameters, ", "),
          spell(Function.getReturnType()));
  }

  /// This is all that is said of a template, whose types can be written in too
  /// many ways to compare them.
  void describeCalls(const FunctionDecl &Function, const std::string &Name) {
    for (unsigned Count = Function.getMinRequiredArguments();
         Count <= Function.getNumParams(); ++Count)
      print("function {0} takes {1} arguments", Name, Count);
  }

  void describeRecord(const CXXRecordDecl &Record) {
    if (!Record.isThisDeclarationADefinition() || Record.isDependentType() ||
        isa<ClassTemplateSpecializationDecl>(Record))
      return;
    QualType Type = Context.getCanonicalTagType(&Record);
    std::string Name = spell(Type);
    print("record {0} has {1} bytes, aligned to {2}", Name,
          Context.getTypeSizeInChars(Type).getQuantity(),
          Context.getTypeAlignInChars(Type).getQuantity());
    describeFields(Record, Name + "::");
    describeMembers(Record, Name + "::");
  }

  void describeFields(const RecordDecl &Record, const std::string &Scope) {
    for (const FieldDecl *Field : Record.fields()) {
      if (!isVisible(*Field))
        continue;
      const RecordDecl *Inner = Field->getType()->getAsRecordDecl();
      if (Inner && !Inner->hasNameForLinkage())
        describeFields(*Inner, Scope + Field->getNameAsString() + ".");
      else if (!Field->getName().starts_with("__state"))
        print("field {0}{1} at bit {2}: {3}", Scope, Field->getName(),
              Context.getFieldOffset(Field), spell(Field->getType()));
    }
  }

  std::string spell(QualType Type) const {
    return Type.getCanonicalType().getAsString(Policy);
  }

  std::string spellDefault(const ParmVarDecl &Parameter) const {
    if (!Parameter.hasDefaultArg())
      return "";
    Expr::EvalResult Value;
    if (!Parameter.getDefaultArg()->EvaluateAsRValue(Value, Context))
      return " = ?";
    return " = " + (Value.Val.isInt()
                        ? llvm::toString(Value.Val.getInt(), 10)
                        : Value.Val.getAsString(Context, Parameter.getType()));
  }

  template <class... Values>
  static void print(const char *Format, const Values &...Arguments) {
    llvm::outs() << llvm::formatv(Format, Arguments...) << '\n';
  }

  ASTContext &Context;
  StringRef Folder;
  PrintingPolicy Policy;
};

} // namespace

int main(int Count, char **Arguments) {
  if (Count < 3) {
    llvm::errs()
        << "usage: describe-headers FOLDER COMPILER ARGUMENT... <SOURCE\n";
    return 2;
  }
  auto Source = llvm::MemoryBuffer::getSTDIN();
  std::unique_ptr<ASTUnit> Unit;
  if (Source)
    Unit = tooling::buildASTFromCodeWithArgs((*Source)->getBuffer(),
                                             {Arguments + 3, Arguments + Count},
                                             "input.cu", Arguments[2]);
  if (!Unit || Unit->getDiagnostics().hasErrorOccurred())
    return 2;
  ASTContext &Context = Unit->getASTContext();
  Describer(Context, Arguments[1])
      .describeMembers(*Context.getTranslationUnitDecl(), "");
  return 0;
}
