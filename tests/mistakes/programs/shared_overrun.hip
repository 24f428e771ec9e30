// The tile has no room for the right neighbour of its last thread.
#include <hip/hip_runtime.h>

__global__ void stage(int* out) {
#ifdef FIXED
  __shared__ int tile[65];
#else
  __shared__ int tile[64];
#endif
  tile[threadIdx.x + 1] = 1;
  __syncthreads();
  out[threadIdx.x] = threadIdx.x > 0 ? tile[threadIdx.x] : 0;
}

int main() {
  int* out = nullptr;
  (void)hipMalloc(&out, 64 * sizeof(int));
  stage<<<1, 64>>>(out);
  (void)hipFree(out);
}
