// Each thread reads what an earlier one wrote, so running them in order gives the right result.
#include <hip/hip_runtime.h>

__global__ void halve(int* out) {
  __shared__ int tile[256];
  tile[threadIdx.x] = static_cast<int>(threadIdx.x);
#ifdef FIXED
  __syncthreads();
#endif
  out[threadIdx.x] = tile[threadIdx.x / 2];
}

int main() {
  int* out = nullptr;
  (void)hipMalloc(&out, 256 * sizeof(int));
  halve<<<1, 256>>>(out);
  (void)hipFree(out);
}
