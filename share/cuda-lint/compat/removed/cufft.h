//===- cufft.h - What cuFFT dropped ---------------------------------------===//

#if !defined(CUDALINT_COMPAT_REMOVED_CUFFT_H) &&                               \
    !defined(__CUDA_LINT_WITHOUT_CUFFT) &&                                     \
    (CUFFT_VER_MAJOR >= 12 || defined(__CUDA_LINT_STANDINS))
#define CUDALINT_COMPAT_REMOVED_CUFFT_H

#pragma clang system_header

#include "../removed_mark.h"

__CUDA_LINT_CONSTANT(cufftResult, CUFFT_INCOMPLETE_PARAMETER_LIST, 10)
__CUDA_LINT_CONSTANT(cufftResult, CUFFT_PARSE_ERROR, 12)
__CUDA_LINT_CONSTANT(cufftResult, CUFFT_LICENSE_ERROR, 15)

#endif // CUDALINT_COMPAT_REMOVED_CUFFT_H
