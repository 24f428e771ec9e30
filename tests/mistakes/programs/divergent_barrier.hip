// Each branch has a barrier of its own.
#include <hip/hip_runtime.h>

__global__ void split(int* out) {
#ifdef FIXED
  __syncthreads();
  out[threadIdx.x] = threadIdx.x < 16 ? 1 : 2;
#else
  if (threadIdx.x < 16) {
    __syncthreads();
    out[threadIdx.x] = 1;
  } else {
    __syncthreads();
    out[threadIdx.x] = 2;
  }
#endif
}

int main() {
  int* out = nullptr;
  (void)hipMalloc(&out, 128 * sizeof(int));
  split<<<1, 128>>>(out);
  (void)hipFree(out);
}
