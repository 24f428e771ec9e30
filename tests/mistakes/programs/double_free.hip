// The allocation is freed twice.
#include <hip/hip_runtime.h>

int main() {
  int* device = nullptr;
  (void)hipMalloc(&device, 64);
  (void)hipFree(device);
#ifndef FIXED
  (void)hipFree(device);
#endif
}
