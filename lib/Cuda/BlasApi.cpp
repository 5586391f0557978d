//===- BlasApi.cpp - The table of cuBLAS's routines -----------------------===//
//
// The shapes are those of the cuBLAS manual: matrices lie column by column.
//
//===----------------------------------------------------------------------===//

#include "Cuda/BlasApi.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

// clang-format off
static constexpr BlasRoutine Routines[] = {
    {"amax amin asum nrm2", "n x incx result", "x:r:n"},
    {"amaxex aminex asumex nrm2ex", "n x xType incx result", "x:r:n"},
    {"axpy", "n alpha x incx y incy", "x:r:n y:rw:n"},
    {"axpyex", "n alpha - x xType incx y yType incy", "x:r:n y:rw:n"},
    {"copy", "n x incx y incy", "x:r:n y:w:n"},
    {"copyex", "n x xType incx y yType incy", "x:r:n y:w:n"},
    {"swap rot rotm", "n x incx y incy", "x:rw:n y:rw:n"},
    {"swapex rotex rotmex", "n x xType incx y yType incy", "x:rw:n y:rw:n"},
    {"dot dotu dotc", "n x incx y incy result", "x:r:n y:r:n"},
    {"dotex dotcex", "n x xType incx y yType incy result", "x:r:n y:r:n"},
    {"scal", "n alpha x incx", "x:rw:n"},
    {"scalex", "n alpha - x xType incx", "x:rw:n"},
    {"gemv", "trans m n alpha A lda x incx beta y incy",
     "A:r:m:n x:r:trans?m|n y:b:trans?n|m"},
    {"gemvbatched", "trans m n alpha A lda x incx beta y incy batch",
     "A:r:m:n x:r:trans?m|n y:b:trans?n|m"},
    {"gemvstridedbatched", "trans m n alpha A lda strideA x incx stridex beta y incy stridey batch",
     "A:r:m:n x:r:trans?m|n y:b:trans?n|m"},
    {"gbmv", "trans m n kl ku alpha A lda x incx beta y incy",
     "A:R:kl+ku+1:n x:r:trans?m|n y:b:trans?n|m"},
    {"symv hemv", "- n alpha A lda x incx beta y incy", "A:R:n:n x:r:n y:b:n"},
    {"sbmv hbmv", "- n k alpha A lda x incx beta y incy",
     "A:R:k+1:n x:r:n y:b:n"},
    {"spmv hpmv", "- n alpha AP x incx beta y incy", "AP:r:n x:r:n y:b:n"},
    {"trmv trsv", "- - - n A lda x incx", "A:R:n:n x:rw:n"},
    {"tbmv tbsv", "- - - n k A lda x incx", "A:R:k+1:n x:rw:n"},
    {"tpmv tpsv", "- - - n AP x incx", "AP:R:n x:rw:n"},
    {"ger geru gerc", "m n alpha x incx y incy A lda", "x:r:m y:r:n A:rw:m:n"},
    {"syr her", "- n alpha x incx A lda", "x:r:n A:RW:n:n"},
    {"spr hpr", "- n alpha x incx AP", "x:r:n AP:rw:n"},
    {"syr2 her2", "- n alpha x incx y incy A lda", "x:r:n y:r:n A:RW:n:n"},
    {"spr2 hpr2", "- n alpha x incx y incy AP", "x:r:n y:r:n AP:rw:n"},
    {"gemm gemm3m", "transa transb m n k alpha A lda B ldb beta C ldc",
     "A:r:transa?k|m:transa?m|k B:r:transb?n|k:transb?k|n C:b:m:n"},
    {"gemmex gemm3mex", "transa transb m n k alpha A AType lda B BType ldb beta C CType ldc",
     "A:r:transa?k|m:transa?m|k B:r:transb?n|k:transb?k|n C:b:m:n"},
    {"gemmbatched gemm3mbatched", "transa transb m n k alpha A lda B ldb beta C ldc batch",
     "A:r:transa?k|m:transa?m|k B:r:transb?n|k:transb?k|n C:b:m:n"},
    {"gemmbatchedex", "transa transb m n k alpha A AType lda B BType ldb beta C CType ldc batch",
     "A:r:transa?k|m:transa?m|k B:r:transb?n|k:transb?k|n C:b:m:n"},
    {"gemmstridedbatched gemm3mstridedbatched", "transa transb m n k alpha A lda strideA B ldb strideB beta C ldc strideC batch",
     "A:r:transa?k|m:transa?m|k B:r:transb?n|k:transb?k|n C:b:m:n"},
    {"gemmstridedbatchedex", "transa transb m n k alpha A AType lda strideA B BType ldb strideB beta C CType ldc strideC batch",
     "A:r:transa?k|m:transa?m|k B:r:transb?n|k:transb?k|n C:b:m:n"},
    {"syrk herk", "- trans n k alpha A lda beta C ldc",
     "A:r:trans?k|n:trans?n|k C:B:n:n"},
    {"syrkex herkex syrk3mex herk3mex", "- trans n k alpha A AType lda beta C CType ldc",
     "A:r:trans?k|n:trans?n|k C:B:n:n"},
    {"syr2k her2k syrkx herkx", "- trans n k alpha A lda B ldb beta C ldc",
     "B:r:trans?k|n:trans?n|k A:r:trans?k|n:trans?n|k C:B:n:n"},
    {"symm hemm", "side - m n alpha A lda B ldb beta C ldc",
     "A:R:side?n|m:side?n|m B:r:m:n C:b:m:n"},
    {"trsm", "side - - - m n alpha A lda B ldb",
     "A:R:side?n|m:side?n|m B:rw:m:n"},
    {"trsmbatched", "side - - - m n alpha A lda B ldb batch",
     "A:R:side?n|m:side?n|m B:rw:m:n"},
    {"trmm", "side - - - m n alpha A lda B ldb C ldc",
     "A:R:side?n|m:side?n|m B:r:m:n C:w:m:n"},
    {"geam", "transa transb m n alpha A lda beta B ldb C ldc",
     "A:a:transa?n|m:transa?m|n B:c:transb?n|m:transb?m|n C:w:m:n"},
    {"dgmm", "side m n A lda x incx C ldc", "A:r:m:n x:r:side?n|m C:w:m:n"},
};
// clang-format on

const BlasRoutine *findBlasRoutine(llvm::StringRef Function) {
  for (const llvm::StringRef Suffix : {"_64", "_v2"})
    Function.consume_back(Suffix);
  if (!Function.consume_front("cublas"))
    return nullptr;
  const std::string Lower = Function.lower();
  for (llvm::StringRef Name = Lower; !Name.empty(); Name = Name.drop_front()) {
    for (const BlasRoutine &Row : Routines)
      if (llvm::is_contained(llvm::split(Row.Names, ' '), Name))
        return &Row;
    if (!llvm::StringRef("sdczhti").contains(Name.front()))
      break;
  }
  return nullptr;
}

int64_t bytesOfDataType(int64_t Type) {
  // By the values in library_types.h, from CUDA_R_32F to CUDA_C_16BF.
  constexpr int64_t Bytes[] = {4, 8, 2, 1, 8, 16, 4, 2, 1, 2, 4, 8, 4, 8, 2, 4};
  return Type >= 0 && Type < int64_t(std::size(Bytes)) ? Bytes[Type] : 0;
}

} // namespace cudalint
