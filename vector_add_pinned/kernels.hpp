// Two kernels for c = a + b, and the functions that launch them.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstddef>

#include "hip_helpers.hpp"

// Three arrays of one length, in any kind of memory. It does not own them.
struct Arrays {
  float* a;
  float* b;
  float* c;
  std::size_t count;

  std::size_t bytes() const { return count * sizeof(float); }
  Arrays slice(std::size_t start, std::size_t length) const {
    return {a + start, b + start, c + start, length};
  }
};

// One float a thread. Indices have 64 bits, and the loop covers what the grid does not.
static __global__ void add_plain(const float* a, const float* b, float* c, std::size_t count) {
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = thread; i < count; i += threads) c[i] = a[i] + b[i];
}

// Four floats a thread, each four moved by one 16-byte load or store. The arrays must start on a
// multiple of 16 bytes, as everything from hipMalloc and hipHostMalloc does.
static __global__ void add_wide(const float* __restrict__ a, const float* __restrict__ b,
                                float* __restrict__ c, std::size_t count) {
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  const std::size_t fours = count / 4;
  for (std::size_t i = thread; i < fours; i += threads) {
    const float4 x = reinterpret_cast<const float4*>(a)[i];
    const float4 y = reinterpret_cast<const float4*>(b)[i];
    reinterpret_cast<float4*>(c)[i] = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
  }
  const std::size_t tail = 4 * fours + thread;  // up to three floats are left over
  if (tail < count) c[tail] = a[tail] + b[tail];
}

// Enough blocks for a thread an item, up to 2^31 threads: AMD refuses a grid of 2^32.
inline unsigned blocks_for(std::size_t items, unsigned block_size) {
  const std::size_t threads = std::clamp<std::size_t>(items, 1, std::size_t{1} << 31);
  return static_cast<unsigned>((threads + block_size - 1) / block_size);
}

inline void launch_plain(const Arrays& arrays, hipStream_t stream) {
  constexpr unsigned kBlockSize = 256;
  const unsigned blocks = blocks_for(arrays.count, kBlockSize);
  add_plain<<<blocks, kBlockSize, 0, stream>>>(arrays.a, arrays.b, arrays.c, arrays.count);
  HIP_CHECK_LAUNCH(add_plain);
}

inline void launch_wide(const Arrays& arrays, hipStream_t stream) {
  // Tuned on NVIDIA's H100 and H200, and a whole number of AMD's 64-lane wavefronts.
  constexpr unsigned kBlockSize = 768;
  const unsigned blocks = blocks_for(arrays.count / 4, kBlockSize);
  add_wide<<<blocks, kBlockSize, 0, stream>>>(arrays.a, arrays.b, arrays.c, arrays.count);
  HIP_CHECK_LAUNCH(add_wide);
}
