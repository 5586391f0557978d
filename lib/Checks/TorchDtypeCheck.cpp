//===- TorchDtypeCheck.cpp - cuda-torch-dtype -----------------------------===//

#include "Checks/Base/TorchCheck.h"
#include "Cuda/TorchApi.h"

using namespace clang;

namespace cudalint {

namespace {

class TorchDtypeCheck : public TorchCheck {
public:
  using TorchCheck::TorchCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const TensorFault &F : findTypeFaults(Unit.queries()))
      if (const TensorPointer &First = *F.Pointers.front().first;
          wants(F.Level) && isFirstAt(First.At))
        First.Wanted ? reportThrow(F, First) : reportCast(F, First);
  }

  static std::string nameOfType(Term Type) {
    const ElementType *Row = elementTypeNumbered(Type->value());
    return Row ? "'" + Row->Name.str() + "'" : "another type";
  }

  void reportThrow(const TensorFault &F, const TensorPointer &P) {
    report(P.At, "this throws, since it asks for %0 where %1 holds %2")
        << nameOfType(P.Wanted) << namesOf(F) << nameOfType(P.Type);
    if (P.Made)
      note(P.Made, "the tensor gets its type here");
    noteCalls(P);
    noteExcuse(F.Level);
    note(P.At, "make the tensor's type and the pointer's agree in every branch "
               "of the dispatch");
  }

  void reportCast(const TensorFault &F, const TensorPointer &P) {
    if (F.CastTo)
      report(P.At, "the data of %0 is taken for '%1' where it holds %2")
          << namesOf(F) << F.CastTo->Name << nameOfType(P.Type);
    else
      report(P.At, "the untyped data of %0 is given a type, and nothing tests "
                   "which %plural{1:it has|:they have}1")
          << namesOf(F) << unsigned(F.Pointers.size());
    noteWork(F, "the memory is used here");
    noteCalls(*F.Work.front());
    noteExcuse(F.Level);
    note(
        P.At,
        "call 'data_ptr<T>()', which tests the type, or check 'scalar_type()'");
  }
};

} // namespace

CUDA_LINT_CHECK(TorchDtypeCheck)

} // namespace cudalint
