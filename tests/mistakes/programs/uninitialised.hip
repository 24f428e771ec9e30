// The sum is never set to zero.
#include <hip/hip_runtime.h>

__global__ void count(int* total) { atomicAdd(total, 1); }

int main() {
  int* total = nullptr;
  (void)hipMalloc(&total, sizeof(int));
#ifdef FIXED
  (void)hipMemset(total, 0, sizeof(int));
#endif
  count<<<1, 64>>>(total);
  (void)hipFree(total);
}
