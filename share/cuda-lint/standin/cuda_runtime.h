// What every CUDA file sees without including anything.
//
// This folder stands in for the headers of CUDA 13.0 where no toolkit is
// installed. It is for analysis only, so most functions have no body. Headers
// here include one another with quotes, as a project may have a cuda.h of its
// own earlier on the search path. They define the toolkit's include guards,
// which programs test to learn what has been included.
#pragma once

#define __CUDA_RUNTIME_H__

#include "host_defines.h"

#ifdef __CUDA__
#include "crt/language.h"
#endif

#include "crt/device_runtime.h"
#include "crt/runtime_overloads.h"
#include "library_types.h"
#include "vector_functions.h"
