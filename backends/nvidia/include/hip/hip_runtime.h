// HIP on the CUDA toolkit: the runtime API and, under nvcc, the kernel language.
#pragma once
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H  // ROCm's include guard, which programs test.

#include <assert.h>
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __CUDACC__
#include <hip_nvidia/atomics.h>
#include <hip_nvidia/intrinsics.h>
#include <hip_nvidia/old_names.h>
#include <hip_nvidia/warp.h>
#endif
