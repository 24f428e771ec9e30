// The last block to finish reads the others' parts, which no fence has published.
#include <hip/hip_runtime.h>

__device__ unsigned finished;

__global__ void total(int* parts) {
  parts[blockIdx.x] = 1;
#ifdef FIXED
  __threadfence();
#endif
  if (atomicAdd(&finished, 1) != gridDim.x - 1) return;
  int sum = 0;
  for (unsigned block = 0; block < gridDim.x; ++block) sum += parts[block];
  parts[gridDim.x] = sum;
}

int main() {
  int* parts = nullptr;
  (void)hipMalloc(&parts, 9 * sizeof(int));
  total<<<8, 1>>>(parts);
  (void)hipFree(parts);
}
