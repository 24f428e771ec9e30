// The code object that modules.hip loads.
#include <hip/hip_runtime.h>

__device__ int offsets[3] = {100, 200, 300};

// The mixed sizes test how arguments are laid out.
extern "C" __global__ void scale(char factor, int* values, short shift) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = values[threadIdx.x] * factor + shift;
  __syncthreads();
  values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x] + offsets[threadIdx.x];
}
