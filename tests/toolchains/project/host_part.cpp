#include <hip/hip_runtime_api.h>

#include "parts.h"

#if defined(__HIPCC__) && !defined(__clang_analyzer__)
#error "hip::host must leave C++ sources to the host compiler"
#endif

int count_devices() {
  int count = 0;
  return hipGetDeviceCount(&count) == hipSuccess ? count : 0;
}
