#pragma once

#define DOCTEST_CONFIG_SUPER_FAST_ASSERTS
#include <doctest/doctest.h>
#include <hip/hip_runtime.h>

#define OK(call) REQUIRE((call) == hipSuccess)

// Zeroed managed memory.
template <class T>
class Buffer {
 public:
  explicit Buffer(size_t count) {
    OK(hipMallocManaged(&data_, count * sizeof(T)));
    OK(hipMemset(data_, 0, count * sizeof(T)));
  }
  ~Buffer() { CHECK(hipFree(data_) == hipSuccess); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  T* get() const { return data_; }

  // After waiting for the device.
  T operator[](size_t at) const {
    OK(hipGetLastError());
    OK(hipDeviceSynchronize());
    return data_[at];
  }

 private:
  T* data_ = nullptr;
};
