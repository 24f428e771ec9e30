// The bounds test lets one thread too many through.
#include <hip/hip_runtime.h>

__global__ void fill(int* out, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
  if (i < count) out[i] = 1;
#else
  if (i <= count) out[i] = 1;
#endif
}

int main() {
  int* out = nullptr;
  (void)hipMalloc(&out, 1000 * sizeof(int));
  fill<<<4, 256>>>(out, 1000);
  (void)hipFree(out);
}
