#include <hip/hip_runtime.h>

__device__ int calls_received = 0;

__device__ int from_neighbour(int value) {
  __shared__ int values[100];
  atomicAdd(&calls_received, 1);
  values[threadIdx.x] = value;
  __syncthreads();
  return values[(threadIdx.x + 1) % 100];
}
