// A name under which programs ask for a part of cuda_runtime.h.
#pragma once

#include "cuda_runtime.h"
