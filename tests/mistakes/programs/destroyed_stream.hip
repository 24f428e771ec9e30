// The stream is waited for after it is gone.
#include <hip/hip_runtime.h>

int main() {
  hipStream_t stream = nullptr;
  (void)hipStreamCreate(&stream);
#ifdef FIXED
  (void)hipStreamSynchronize(stream);
  (void)hipStreamDestroy(stream);
#else
  (void)hipStreamDestroy(stream);
  (void)hipStreamSynchronize(stream);
#endif
}
