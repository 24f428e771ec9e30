// An event of device 0 is recorded on device 1.
#include <hip/hip_runtime.h>

int main() {
  hipEvent_t event = nullptr;
  (void)hipEventCreate(&event);
#ifndef FIXED
  (void)hipSetDevice(1);
#endif
  (void)hipEventRecord(event);
  (void)hipEventDestroy(event);
}
