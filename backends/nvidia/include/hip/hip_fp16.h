// Half precision. HIP took CUDA's names.
#pragma once

#include <cuda_fp16.h>
#include <hip/hip_common.h>

#ifdef __CUDACC__
__device__ inline __half unsafeAtomicAdd(__half* address, __half value) {
  return atomicAdd(address, value);
}
__device__ inline __half2 unsafeAtomicAdd(__half2* address, __half2 value) {
  return atomicAdd(address, value);
}
#endif
