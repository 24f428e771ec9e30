// Platform macros and HIP's qualifiers.
#pragma once

#ifndef __HIPSIM__
#define __HIPSIM__ 1
#endif
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

#ifdef __HIPCC__
// These survive preprocessing, for hipsim-cc's rewriter to find.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __launch_bounds__(...) __launch_bounds__(__VA_ARGS__)
#else
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

// The runtime library hides every symbol that lacks this.
#define HIPSIM_EXPORT __attribute__((visibility("default")))
