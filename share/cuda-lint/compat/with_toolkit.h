//===- with_toolkit.h - What a parse with a toolkit starts with -----------===//

#ifndef CUDALINT_COMPAT_WITH_TOOLKIT_H
#define CUDALINT_COMPAT_WITH_TOOLKIT_H

#pragma clang system_header

// With it, the C library would turn memcpy and printf into other functions.
#undef _FORTIFY_SOURCE

#include "removed_warp.h"

// Clang's assembly for texture reads is a third of the cost of its CUDA
// headers, and only bodies that the analysis never reads call it.
#define __CLANG_CUDA_TEXTURE_INTRINSICS_H__
#define __nv_tex_surf_handler(...) static_cast<void>(0)

#include <__clang_cuda_runtime_wrapper.h>

#include "nvcc.h"
#include "removed.h"

#endif // CUDALINT_COMPAT_WITH_TOOLKIT_H
