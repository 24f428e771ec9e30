// The whole interface of the library. There is no HIP in it, so any C++ compiler can build a
// caller, and no exception or standard container crosses it, so that compiler may be another one.
#pragma once

#include <cstddef>

namespace gpu_library {

enum class Status {
  kOk,
  kBadArgument,
  kNoDevice,
  kWrongResult,  // from run_test
  kFailed,       // a HIP call failed, or memory ran out
};

// Why this thread's last call did not return kOk. Valid until its next call.
const char* last_error();

// Chooses the device for this thread's later calls; until then it is device 0. If `description`
// is not null it receives the back end and the device's name, valid until the next use_device.
[[nodiscard]] Status use_device(int device, const char** description = nullptr);

// A self-test: copies `count` distinct values with a kernel and compares each with its original.
[[nodiscard]] Status run_test(std::size_t count);

// result[i] = factor * x[i] + y[i], rounded once as std::fma does. The arrays are ordinary host
// memory, and `result` may be `x` or `y`. It returns when the result is complete.
[[nodiscard]] Status saxpy(float factor, const float* x, const float* y, float* result,
                           std::size_t count);

}  // namespace gpu_library
