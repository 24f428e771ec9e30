// Three ways to get from a and b in host memory to c in host memory. Each queues its work and
// returns: c is ready once the main stream has finished.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstddef>

#include "hip_helpers.hpp"
#include "kernels.hpp"

// Two streams, and the events that tie the second to the first.
struct Streams {
  Streams() {
    HIP_CHECK(hipEventCreateWithFlags(forked.out(), hipEventDisableTiming));
    HIP_CHECK(hipEventCreateWithFlags(joined.out(), hipEventDisableTiming));
    HIP_CHECK(hipStreamCreateWithFlags(main.out(), hipStreamNonBlocking));
    HIP_CHECK(hipStreamCreateWithFlags(side.out(), hipStreamNonBlocking));
  }

  helpers::Event forked, joined;
  helpers::Stream main, side;
};

inline void upload(const Arrays& host, const Arrays& device, hipStream_t stream) {
  HIP_CHECK(hipMemcpyAsync(device.a, host.a, host.bytes(), hipMemcpyHostToDevice, stream));
  HIP_CHECK(hipMemcpyAsync(device.b, host.b, host.bytes(), hipMemcpyHostToDevice, stream));
}

inline void download(const Arrays& host, const Arrays& device, hipStream_t stream) {
  HIP_CHECK(hipMemcpyAsync(host.c, device.c, host.bytes(), hipMemcpyDeviceToHost, stream));
}

// Steps 1 and 2, the textbook way. They differ only in the kind of memory that `host` is.
inline void add_serial(const Arrays& host, const Arrays& device, const Streams& streams) {
  upload(host, device, streams.main.get());
  launch_plain(device, streams.main.get());
  download(host, device, streams.main.get());
}

// Step 3. The link carries data both ways at once, so one stream can upload its chunk while the
// other adds and downloads the chunk before.
inline void add_overlapped(const Arrays& host, const Arrays& device, const Streams& streams) {
  constexpr std::size_t kChunk = std::size_t{1} << 21;  // 8 MiB of floats
  static_assert(kChunk % 4 == 0, "add_wide needs each chunk to start on 16 bytes");

  // The side stream starts after what the main stream holds so far...
  HIP_CHECK(hipEventRecord(streams.forked.get(), streams.main.get()));
  HIP_CHECK(hipStreamWaitEvent(streams.side.get(), streams.forked.get(), 0));

  for (std::size_t start = 0; start < host.count; start += kChunk) {
    const std::size_t length = std::min(kChunk, host.count - start);
    const Arrays host_chunk = host.slice(start, length);
    const Arrays device_chunk = device.slice(start, length);
    hipStream_t stream = start / kChunk % 2 == 0 ? streams.main.get() : streams.side.get();
    upload(host_chunk, device_chunk, stream);
    launch_wide(device_chunk, stream);
    download(host_chunk, device_chunk, stream);
  }

  // ...and the main stream goes on only when the side stream is done.
  HIP_CHECK(hipEventRecord(streams.joined.get(), streams.side.get()));
  HIP_CHECK(hipStreamWaitEvent(streams.main.get(), streams.joined.get(), 0));
}

// The address at which a kernel finds pinned, mapped host memory.
inline float* mapped(float* pinned) {
  void* address = nullptr;
  HIP_CHECK(hipHostGetDevicePointer(&address, pinned, 0));
  return static_cast<float*>(address);
}

// Step 4. No copies and no device memory: the kernel reads and writes across the link.
inline void add_zero_copy(const Arrays& host, const Arrays& /*device*/, const Streams& streams) {
  launch_wide({mapped(host.a), mapped(host.b), mapped(host.c), host.count}, streams.main.get());
}
