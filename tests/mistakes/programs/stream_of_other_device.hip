// The launch is on device 1, and its stream on device 0.
#include <hip/hip_runtime.h>

__global__ void idle() {}

int main() {
  hipStream_t stream = nullptr;
  (void)hipStreamCreate(&stream);
#ifndef FIXED
  (void)hipSetDevice(1);
#endif
  idle<<<1, 1, 0, stream>>>();
  (void)hipStreamSynchronize(stream);
  (void)hipStreamDestroy(stream);
}
