// HIP's runtime API: all that host code needs, for any C++ compiler.
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H  // ROCm's guard, which ported code tests.
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

#include <hip/hip_common.h>
#include <hip/hip_vector_types.h>
#include <hip/hip_version.h>
#include <hipsim/runtime_types.h>
#include <hipsim/texture.h>

extern "C" {
#define HIP_ADAPTED_CALL(name, parameters) HIPSIM_EXPORT hipError_t name parameters;
#define HIP_CALL(name, cuda, parameters, arguments) HIP_ADAPTED_CALL(name, parameters)
#include <hip_api/calls.inc>
#undef HIP_CALL
#undef HIP_ADAPTED_CALL

HIPSIM_EXPORT const char* hipGetErrorName(hipError_t error);
HIPSIM_EXPORT const char* hipGetErrorString(hipError_t error);
}

#include <hip_api/overloads.h>

#define HIP_SYMBOL(symbol) symbol

#endif
