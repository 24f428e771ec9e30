// Error names, and one last error for CUDA's runtime, its driver and our own refusals.
#pragma once

#include <hip_nvidia/types.h>

namespace hip_nvidia {

// CUDA's runtime remembers only the errors that it raised itself.
inline hipError_t& own_last_error() {
  static thread_local hipError_t error = hipSuccess;
  return error;
}

inline hipError_t from_runtime(cudaError_t error) { return static_cast<hipError_t>(error); }

// Makes `error` the last error, in place of any that the runtime holds.
inline hipError_t fail(hipError_t error) {
  static_cast<void>(cudaGetLastError());
  return own_last_error() = error;
}

// The driver and the runtime number their common errors alike.
inline hipError_t from_driver(CUresult result) {
  return result == CUDA_SUCCESS ? hipSuccess : fail(static_cast<hipError_t>(result));
}

}  // namespace hip_nvidia

inline hipError_t hipPeekAtLastError() {
  const hipError_t newer = hip_nvidia::from_runtime(cudaPeekAtLastError());
  return newer != hipSuccess ? newer : hip_nvidia::own_last_error();
}

inline hipError_t hipGetLastError() {
  const hipError_t error = hipPeekAtLastError();
  static_cast<void>(cudaGetLastError());
  hip_nvidia::own_last_error() = hipSuccess;
  return error;
}

inline const char* hipGetErrorName(hipError_t error) {
  switch (error) {
#define HIP_ERROR(name, value, cuda, text) \
  case name:                               \
    return #name;
#include <hip_api/errors.inc>
#undef HIP_ERROR
  }
  return cudaGetErrorName(static_cast<cudaError_t>(error));
}

inline const char* hipGetErrorString(hipError_t error) {
  return cudaGetErrorString(static_cast<cudaError_t>(error));
}
