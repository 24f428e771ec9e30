// The launch counts shared memory in elements.
#include <hip/hip_runtime.h>

__global__ void reverse(int* out) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = static_cast<int>(threadIdx.x);
  __syncthreads();
  out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

int main() {
  int* out = nullptr;
  (void)hipMalloc(&out, 64 * sizeof(int));
#ifdef FIXED
  reverse<<<1, 64, 64 * sizeof(int)>>>(out);
#else
  reverse<<<1, 64, 64>>>(out);
#endif
  (void)hipFree(out);
}
