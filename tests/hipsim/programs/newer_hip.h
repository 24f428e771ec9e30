// For clang-tidy alone, which reads these programs against HIP 5.2: what later releases added.
#pragma once

#include <hip/hip_runtime.h>

__device__ void __syncwarp();
__device__ int __shfl_sync(unsigned long long mask, int value, int lane);
