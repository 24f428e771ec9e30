// The kernel is given the host's own array.
#include <hip/hip_runtime.h>

#include <cstdlib>

__global__ void fill(int* out) { out[threadIdx.x] = 1; }

int main() {
  int* out = static_cast<int*>(std::malloc(64 * sizeof(int)));
#ifdef FIXED
  (void)hipHostRegister(out, 64 * sizeof(int), hipHostRegisterMapped);
#endif
  fill<<<1, 64>>>(out);
  (void)hipDeviceSynchronize();
#ifdef FIXED
  (void)hipHostUnregister(out);
#endif
  std::free(out);
}
