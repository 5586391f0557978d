//===- nvcc.h - What nvcc has beyond Clang's CUDA headers -----------------===//

#ifndef CUDALINT_COMPAT_NVCC_H
#define CUDALINT_COMPAT_NVCC_H

#include "nvcc_device.h"

#include "nvcc_atomics.h"
#include "nvcc_host.h"
#include "nvcc_language.h"
#include "void_arithmetic.h"

#endif // CUDALINT_COMPAT_NVCC_H
