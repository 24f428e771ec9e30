// What static_host_library's header promises a caller, beyond what the sample's main exercises.
#include <cstddef>
#include <cstdio>
#include <limits>
#include <string>
#include <thread>
#include <vector>

#include "gpu_library.hpp"

namespace {

using gpu_library::Status;
using Floats = std::vector<float>;

int failures = 0;

void expect(bool holds, const char* promise) {
  if (holds) return;
  std::printf("Not true: %s (last error: %s)\n", promise, gpu_library::last_error());
  ++failures;
}

bool last_error_has(const char* text) {
  return std::string(gpu_library::last_error()).find(text) != std::string::npos;
}

void test_saxpy() {
  Floats x = {1, 2, 3};
  Floats y = {10, 20, 30};
  expect(gpu_library::saxpy(2, x.data(), y.data(), y.data(), 3) == Status::kOk &&
             y == Floats{12, 24, 36},
         "the result may be y");
  expect(gpu_library::saxpy(-1, x.data(), y.data(), x.data(), 2) == Status::kOk &&
             x == Floats{11, 22, 3},
         "the result may be x, and nothing past the count is written");
}

void test_bad_arguments() {
  float value = 0;
  expect(gpu_library::saxpy(1, nullptr, nullptr, nullptr, 0) == Status::kOk,
         "an empty saxpy works");
  expect(gpu_library::run_test(0) == Status::kOk, "an empty test works");
  expect(gpu_library::saxpy(1, &value, nullptr, &value, 1) == Status::kBadArgument &&
             last_error_has("null"),
         "a null array is refused");
  expect(gpu_library::run_test(std::numeric_limits<std::size_t>::max()) == Status::kBadArgument,
         "a size that overflows is refused");
  expect(gpu_library::use_device(-1) == Status::kBadArgument, "device -1 is refused");
}

void test_recovery() {
  expect(gpu_library::run_test(std::size_t{1} << 48) == Status::kFailed &&
             last_error_has("2251799813685248 bytes"),
         "too large a test fails with its size");
  std::thread([] { expect(!last_error_has("bytes"), "each thread has its own error"); }).join();
  expect(gpu_library::run_test(100) == Status::kOk && *gpu_library::last_error() == '\0',
         "a failure does not spoil the next call");
}

}  // namespace

int main() {
  if (gpu_library::run_test(1) == Status::kNoDevice) {
    std::puts(gpu_library::last_error());
    return 77;
  }
  test_saxpy();
  test_bad_arguments();
  test_recovery();
  return failures == 0 ? 0 : 1;
}
