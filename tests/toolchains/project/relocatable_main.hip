#include <hip/hip_runtime.h>

#include <cstdio>

__device__ int answer();

__global__ void store_answer(int* out) { *out = answer(); }

int main() {
  int* out = nullptr;
  if (hipMalloc(&out, sizeof *out) != hipSuccess) return 77;
  store_answer<<<1, 1>>>(out);
  int result = 0;
  if (hipMemcpy(&result, out, sizeof result, hipMemcpyDeviceToHost) != hipSuccess) return 1;
  std::printf("%d\n", result);
  return hipFree(out) == hipSuccess ? 0 : 1;
}
