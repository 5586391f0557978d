//===- with_toolkit.h - What a parse with a toolkit starts with -----------===//

#ifndef CUDALINT_COMPAT_WITH_TOOLKIT_H
#define CUDALINT_COMPAT_WITH_TOOLKIT_H

#pragma clang system_header

#include <__clang_cuda_runtime_wrapper.h>

#include "removed_runtime.h"

#endif // CUDALINT_COMPAT_WITH_TOOLKIT_H
