// Each turn of the loop forgets its buffer.
#include <hip/hip_runtime.h>

int main() {
  for (int turn = 0; turn < 3; ++turn) {
    int* device = nullptr;
    (void)hipMalloc(&device, 4096);
#ifdef FIXED
    (void)hipFree(device);
#endif
  }
}
