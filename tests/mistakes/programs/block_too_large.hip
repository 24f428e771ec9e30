// The grid and the block have changed places.
#include <hip/hip_runtime.h>

__global__ void idle() {}

int main() {
#ifdef FIXED
  idle<<<2000, 256>>>();
#else
  idle<<<256, 2000>>>();
#endif
  (void)hipDeviceSynchronize();
}
