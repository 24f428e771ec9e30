// The staging buffer is refilled while its upload is only queued.
#include <hip/hip_runtime.h>

int main() {
  int* device = nullptr;
  int* staging = nullptr;
  (void)hipMalloc(&device, 2 * sizeof(int));
  (void)hipHostMalloc(&staging, sizeof(int));
  for (int part = 0; part < 2; ++part) {
    *staging = part;
    (void)hipMemcpyAsync(device + part, staging, sizeof(int), hipMemcpyHostToDevice);
#ifdef FIXED
    (void)hipStreamSynchronize(nullptr);
#endif
  }
  (void)hipHostFree(staging);
  (void)hipFree(device);
}
