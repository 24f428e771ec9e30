// The kernel is launched after its buffer was freed.
#include <hip/hip_runtime.h>

__global__ void fill(int* out) { out[threadIdx.x] = 1; }

int main() {
  int* out = nullptr;
  (void)hipMalloc(&out, 64 * sizeof(int));
#ifdef FIXED
  fill<<<1, 64>>>(out);
  (void)hipFree(out);
#else
  (void)hipFree(out);
  fill<<<1, 64>>>(out);
#endif
  (void)hipDeviceSynchronize();
}
