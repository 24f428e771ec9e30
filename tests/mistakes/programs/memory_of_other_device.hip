// A kernel on device 1 is given memory of device 0.
#include <hip/hip_runtime.h>

__global__ void put(int* out) { *out = 1; }

int main() {
  int* on_first = nullptr;
  (void)hipMalloc(&on_first, sizeof(int));
  (void)hipSetDevice(1);
#ifdef FIXED
  (void)hipDeviceEnablePeerAccess(0, 0);
#endif
  put<<<1, 1>>>(on_first);
  (void)hipDeviceSynchronize();
  (void)hipFree(on_first);
}
