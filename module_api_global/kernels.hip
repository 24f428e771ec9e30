// Built to a code object of its own, and never linked into the program. The host finds these four
// by name, so none may be static, const or in a namespace, and the kernels are extern "C".
#include <hip/hip_runtime.h>

#include <cstddef>

__device__ float myDeviceGlobal;
__device__ float myDeviceGlobalArray[16];

extern "C" __global__ void hello_world(const float* a, float* b, std::size_t count) {
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t t = thread; t < count; t += threads) b[t] = a[t];
}

extern "C" __global__ void test_globals(const float* a, float* b, std::size_t count) {
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t t = thread; t < count; t += threads) {
    b[t] = a[t] + myDeviceGlobal + myDeviceGlobalArray[t % 16];
  }
}
