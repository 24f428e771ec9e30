// The buffer was sized in elements, and the copy in bytes.
#include <hip/hip_runtime.h>

int main() {
  const float host[100] = {};
  float* device = nullptr;
#ifdef FIXED
  (void)hipMalloc(&device, 100 * sizeof(float));
#else
  (void)hipMalloc(&device, 100);
#endif
  (void)hipMemcpy(device, host, sizeof host, hipMemcpyHostToDevice);
  (void)hipFree(device);
}
