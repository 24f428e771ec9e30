// The first thread has no left neighbour.
#include <hip/hip_runtime.h>

__global__ void shift(const int* in, int* out) {
  const int i = static_cast<int>(threadIdx.x);
#ifdef FIXED
  out[i] = i > 0 ? in[i - 1] : 0;
#else
  out[i] = in[i - 1];
#endif
}

int main() {
  int* in = nullptr;
  int* out = nullptr;
  (void)hipMalloc(&in, 64 * sizeof(int));
  (void)hipMalloc(&out, 64 * sizeof(int));
  (void)hipMemset(in, 0, 64 * sizeof(int));
  shift<<<1, 64>>>(in, out);
  (void)hipFree(in);
  (void)hipFree(out);
}
