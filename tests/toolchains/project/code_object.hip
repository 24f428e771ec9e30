#include <hip/hip_runtime.h>

#include "offset.h"

extern "C" __global__ void store_offset(int* out) { *out = kOffset; }
