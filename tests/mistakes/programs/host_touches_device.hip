// The host stores through a device pointer.
#include <hip/hip_runtime.h>

int main() {
  int* value = nullptr;
#ifdef FIXED
  (void)hipMallocManaged(&value, sizeof(int));
#else
  (void)hipMalloc(&value, sizeof(int));
#endif
  *value = 7;
  (void)hipFree(value);
}
