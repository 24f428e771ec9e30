// The direction was pasted from the upload.
#include <hip/hip_runtime.h>

int main() {
  int host = 7;
  int* device = nullptr;
  (void)hipMalloc(&device, sizeof host);
  (void)hipMemcpy(device, &host, sizeof host, hipMemcpyHostToDevice);
#ifdef FIXED
  (void)hipMemcpy(&host, device, sizeof host, hipMemcpyDeviceToHost);
#else
  (void)hipMemcpy(&host, device, sizeof host, hipMemcpyHostToDevice);
#endif
  (void)hipFree(device);
}
