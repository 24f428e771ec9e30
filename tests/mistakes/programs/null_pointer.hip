// The kernel's buffer was never allocated.
#include <hip/hip_runtime.h>

__global__ void put(int* out) { out[threadIdx.x] = 1; }

int main() {
  int* out = nullptr;
#ifdef FIXED
  (void)hipMalloc(&out, 64 * sizeof(int));
#endif
  put<<<1, 64>>>(out);
  (void)hipDeviceSynchronize();
  (void)hipFree(out);
}
