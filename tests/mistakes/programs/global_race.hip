// Every block adds to one sum, with no atomic.
#include <hip/hip_runtime.h>

__global__ void count(int* total) {
#ifdef FIXED
  atomicAdd(total, 1);
#else
  *total += 1;
#endif
}

int main() {
  int* total = nullptr;
  (void)hipMalloc(&total, sizeof(int));
  (void)hipMemset(total, 0, sizeof(int));
  count<<<64, 1>>>(total);
  (void)hipFree(total);
}
