// Device code that calls into another file. It needs -fgpu-rdc, so it is a program of its own.
#include "harness.h"

extern __device__ int calls_received;
__device__ int from_neighbour(int value);

namespace across_files {

__global__ void call_across(Verdict verdict) {
  EXPECT(from_neighbour(static_cast<int>(threadIdx.x)) ==
         static_cast<int>((threadIdx.x + 1) % 100));
}

TEST_CASE("a kernel calls a function with a barrier in another file" *
          doctest::test_suite("across_files")) {
  check_kernel(call_across, 3, 100);
  int calls = 0;
  HIP_OK(hipMemcpyFromSymbol(&calls, HIP_SYMBOL(calls_received), sizeof calls));
  CHECK(calls == 300);
}

}  // namespace across_files
