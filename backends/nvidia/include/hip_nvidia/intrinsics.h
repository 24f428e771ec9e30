// AMD's own device intrinsics.
#pragma once

#include <stdint.h>

__device__ __forceinline__ uint64_t __bitextract_u64(uint64_t x, unsigned offset, unsigned width) {
  return x >> (offset & 63) & ((uint64_t{1} << (width & 63)) - 1);
}
__device__ __forceinline__ unsigned __bitextract_u32(unsigned x, unsigned offset, unsigned width) {
  return x >> (offset & 31) & ((1U << (width & 31)) - 1);
}
__device__ __forceinline__ uint64_t __bitinsert_u64(uint64_t x, uint64_t field, unsigned offset,
                                                    unsigned width) {
  const uint64_t mask = ((uint64_t{1} << (width & 63)) - 1) << (offset & 63);
  return (x & ~mask) | (field << (offset & 63) & mask);
}
__device__ __forceinline__ unsigned __bitinsert_u32(unsigned x, unsigned field, unsigned offset,
                                                    unsigned width) {
  const unsigned mask = ((1U << (width & 31)) - 1) << (offset & 31);
  return (x & ~mask) | (field << (offset & 31) & mask);
}

__device__ __forceinline__ long long wall_clock64() {
  long long nanoseconds;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
  return nanoseconds;
}
