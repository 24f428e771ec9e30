#include <hip/hip_runtime.h>

__device__ int answer() { return 42; }
