// What all copies and sets come down to.
#pragma once

#include <optional>

#include "runtime/api/call.h"

namespace hipsim {

// The stream of an asynchronous call; nothing, for a blocking one.
using Asynchronously = std::optional<hipStream_t>;

struct Extent {
  size_t width;  // In bytes.
  size_t rows = 1;
};

struct Endpoint {
  const void* address;
  size_t pitch = 0;             // Matters only with several rows.
  std::optional<int> device{};  // Whose copy of a device variable, if not the stream's device's.
};

void copy(Call& call, Endpoint to, Endpoint from, Extent extent, hipMemcpyKind kind,
          Asynchronously stream);

// Repeats the low `value_size` bytes of `value`.
void set(Call& call, Endpoint to, uint32_t value, size_t value_size, Extent extent,
         Asynchronously stream);

}  // namespace hipsim
