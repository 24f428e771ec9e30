// The mask has 32 lanes, and the wavefront 64.
#include <hip/hip_runtime.h>

__global__ void broadcast(int* out) {
#ifdef FIXED
  const unsigned long long everyone = ~0ULL;
#else
  const unsigned long long everyone = 0xffffffff;
#endif
  out[threadIdx.x] = __shfl_sync(everyone, static_cast<int>(threadIdx.x), 0);
}

int main() {
  int* out = nullptr;
  (void)hipMalloc(&out, 64 * sizeof(int));
  broadcast<<<1, 64>>>(out);
  (void)hipFree(out);
}
