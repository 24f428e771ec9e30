// HIP's types in terms of CUDA's, generated from the lists in hip_api/.
#pragma once

#include <cuda.h>
#include <cuda_runtime.h>
#include <hip_api/flags.h>

// It has CUDA's values, and can hold those that HIP has no name for.
enum hipError_t : int {
#define HIP_ERROR(name, value, cuda, text) name = (cuda),
#include <hip_api/errors.inc>
#undef HIP_ERROR
  hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInitializationError = hipErrorNotInitialized,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle,
};

#define HIP_HANDLE(name, target, cuda) using name = cuda;
#include <hip_api/handles.inc>
#undef HIP_HANDLE

#define HIP_ENUM(name, cuda) using name = cuda;
#define HIP_VALUE(name, value, cuda) constexpr auto name = cuda;
#define HIP_ENUM_END
#include <hip_api/enums.inc>
#undef HIP_ENUM
#undef HIP_VALUE
#undef HIP_ENUM_END

enum hipDeviceAttribute_t : int {
#define HIP_DEVICE_ATTRIBUTE(name, cuda, member) hipDeviceAttribute##name = cudaDevAttr##cuda,
#include <hip_api/device_attributes.inc>
#undef HIP_DEVICE_ATTRIBUTE
  // CUDA lacks these; hipDeviceGetAttribute answers for it.
  hipDeviceAttributeCooperativeMultiDeviceLaunch = -1,
  hipDeviceAttributeImageSupport = -2,
  hipDeviceAttributeWallClockRate = -3,
};

using hipDevice_t = int;
using hipDeviceptr_t = void*;  // As on AMD; CUDA's is an integer.
using hipFuncAttributes = cudaFuncAttributes;
using hipHostFn_t = cudaHostFn_t;
using hipStreamCallback_t = void (*)(hipStream_t stream, hipError_t status, void* data);

using hipArray = cudaArray;
using hipArray_const_t = cudaArray_const_t;
using hipChannelFormatDesc = cudaChannelFormatDesc;
using hipResourceDesc = cudaResourceDesc;
using hipResourceViewDesc = cudaResourceViewDesc;
using hipTextureDesc = cudaTextureDesc;
#define hipCreateChannelDesc cudaCreateChannelDesc

#define hipStreamLegacy cudaStreamLegacy
#define hipStreamPerThread cudaStreamPerThread

#define HIP_LAUNCH_PARAM_BUFFER_POINTER CU_LAUNCH_PARAM_BUFFER_POINTER
#define HIP_LAUNCH_PARAM_BUFFER_SIZE CU_LAUNCH_PARAM_BUFFER_SIZE
#define HIP_LAUNCH_PARAM_END CU_LAUNCH_PARAM_END

#include <hip_api/structs.h>
