#pragma once

#include <hip/hip_runtime.h>

#include "offset.h"

namespace {

__global__ void store(int* out, int value) { *out = value + kOffset; }

// Returns value + kOffset as the device computes it, or -1.
int run_kernel(int value) {
  int* out = nullptr;
  if (hipMalloc(&out, sizeof *out) != hipSuccess) return -1;
  store<<<1, 1>>>(out, value);
  int result = -1;
  const hipError_t copied = hipMemcpy(&result, out, sizeof result, hipMemcpyDeviceToHost);
  return hipFree(out) == hipSuccess && copied == hipSuccess ? result : -1;
}

}  // namespace
