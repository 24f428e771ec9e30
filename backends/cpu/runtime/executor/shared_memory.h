// One host thread's shared memory, where the runtime provides it: the dynamic part, and with
// --check each __shared__ variable.
#pragma once

#include <deque>

#include "runtime/core/allocation.h"
#include "runtime/limits.h"

namespace hipsim {

class SharedMemory {
 public:
  SharedMemory() { add(limits::shared_bytes, "the launch's dynamic shared memory", nullptr); }

  // Its address never changes; its size is the current launch's.
  Allocation& dynamic() { return pieces_.front(); }

  Allocation& add(size_t size, const char* name, Caller declared_at) {
    Allocation& piece = pieces_.emplace_back();
    piece.kind = Allocation::Kind::shared;
    piece.size = size;
    piece.origin = name;
    piece.is_named_variable = declared_at != nullptr;
    piece.made_at = declared_at;
    piece.take_storage();
    return piece;
  }

  Allocation* near(const void* address) {
    for (Allocation& piece : pieces_) {
      if (piece.is_near(address)) return &piece;
    }
    return nullptr;
  }

 private:
  std::deque<Allocation> pieces_;
};

}  // namespace hipsim
