// Calls into CUDA's driver. The runtime looks them up, because a program linked with libcuda
// cannot even start, and say what is missing, on a machine with no driver.
#pragma once

#include <hip_nvidia/errors.h>

namespace hip_nvidia {

struct DriverEntry {
  void* address = nullptr;
  cudaError_t status = cudaSuccess;
};

inline DriverEntry find_driver_entry(const char* name) {
  DriverEntry entry;
#if CUDART_VERSION >= 12050
  // The calls that we use have had the same signatures since CUDA 12.0.
  entry.status = cudaGetDriverEntryPointByVersion(name, &entry.address, 12000, cudaEnableDefault);
#else
  entry.status = cudaGetDriverEntryPoint(name, &entry.address, cudaEnableDefault);
#endif
  if (entry.status == cudaSuccess && entry.address == nullptr) entry.status = cudaErrorNotSupported;
  return entry;
}

template <typename Function, typename... Arguments>
hipError_t call_driver(const DriverEntry& entry, Arguments... arguments) {
  // The driver needs a current context, which the runtime makes when a device is set.
  int device = 0;
  cudaError_t status = entry.status;
  if (status == cudaSuccess) status = cudaGetDevice(&device);
  if (status == cudaSuccess) status = cudaSetDevice(device);
  if (status != cudaSuccess) return fail(from_runtime(status));
  return from_driver(reinterpret_cast<Function*>(entry.address)(arguments...));
}

inline CUdeviceptr address_of(const void* pointer) {
  return reinterpret_cast<CUdeviceptr>(pointer);
}

// The driver writes addresses as integers; this lets it write to a pointer.
inline CUdeviceptr* address_result(void** pointer) {
  return reinterpret_cast<CUdeviceptr*>(pointer);
}

}  // namespace hip_nvidia

#define HIP_NVIDIA_DRIVER_CALL(function, ...)                                 \
  [&] {                                                                       \
    static const auto entry = ::hip_nvidia::find_driver_entry(#function);     \
    return ::hip_nvidia::call_driver<decltype(function)>(entry, __VA_ARGS__); \
  }()
