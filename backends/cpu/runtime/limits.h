// The limits of a simulated device, which follow AMD's, and of the simulation itself.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hipsim::limits {

constexpr unsigned threads_per_block = 1024;
constexpr unsigned threads_per_multiprocessor = 2048;
constexpr unsigned blocks_per_multiprocessor = 16;
constexpr unsigned multiprocessors = 16;
constexpr uint32_t grid_x = 0x7fffffff;
constexpr uint32_t grid_yz = 65536;
// AMD's dispatch packet holds the grid's size in threads, in 32 bits a dimension.
constexpr uint64_t threads_per_dimension = 0xffffffff;
constexpr size_t shared_bytes = 65536;
constexpr size_t alignment = 256;

constexpr size_t devices = 64;
// A cooperative launch needs a host thread for each block.
constexpr unsigned host_threads = multiprocessors * blocks_per_multiprocessor;
constexpr size_t stack_bytes = size_t{256} << 10;
// Beyond this, as with a GPU's full queue, the oldest work runs first.
constexpr size_t queued_operations = 65536;

}  // namespace hipsim::limits
