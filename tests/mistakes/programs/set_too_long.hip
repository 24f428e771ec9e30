// The set starts in the middle, but keeps the whole size.
#include <hip/hip_runtime.h>

int main() {
  char* device = nullptr;
  (void)hipMalloc(&device, 1000);
#ifdef FIXED
  (void)hipMemset(device + 500, 0, 500);
#else
  (void)hipMemset(device + 500, 0, 1000);
#endif
  (void)hipFree(device);
}
