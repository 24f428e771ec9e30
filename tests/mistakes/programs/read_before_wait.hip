// The host prints the result while its copy is only queued.
#include <hip/hip_runtime.h>

#include <cstdio>

int main() {
  int* device = nullptr;
  int* pinned = nullptr;
  (void)hipMalloc(&device, sizeof(int));
  (void)hipHostMalloc(&pinned, sizeof(int));
  (void)hipMemset(device, 1, sizeof(int));
  (void)hipMemcpyAsync(pinned, device, sizeof(int), hipMemcpyDeviceToHost);
#ifdef FIXED
  (void)hipStreamSynchronize(nullptr);
#endif
  std::printf("%d\n", *pinned);
  (void)hipHostFree(pinned);
  (void)hipFree(device);
}
