#include "runtime/core/allocation.h"

#include <algorithm>
#include <cstring>

#include "runtime/limits.h"
#include "runtime/report/text.h"
#include "runtime/settings.h"

namespace hipsim {

void Allocation::take_storage() {
  constexpr size_t kibibyte = 1024;
  constexpr size_t mebibyte = kibibyte * kibibyte;
  if (checking() || size >= 64 * kibibyte) {
    guard =
        checking() ? std::clamp(size / mebibyte, size_t{1}, size_t{64}) * mebibyte : 64 * kibibyte;
    mapping_ = Mapping(size + 2 * guard,
                       size >= 4 * mebibyte ? Mapping::Pages::huge : Mapping::Pages::small);
    begin = mapping_.data() + guard;
  } else {
    // A GPU lets a kernel overrun into the rest of a page; here that must spare the host's heap.
    guard = limits::alignment;
    small_storage_.reset(new char[size + 2 * guard + 4 * kibibyte]);
    const size_t misalignment = reinterpret_cast<uintptr_t>(small_storage_.get()) % guard;
    begin = small_storage_.get() + 2 * guard - misalignment;
  }
  // Without --check the start is enough to spoil a result, and the rest stays untouched.
  const size_t poisoned = checking() && kind == Kind::device ? size : std::min(size, mebibyte);
  if (kind == Kind::device || kind == Kind::shared) std::memset(begin, poison, poisoned);
}

void Allocation::give_up_storage() {
  gone = true;
  shadows.clear();
  small_storage_.reset();
  if (checking()) {
    mapping_.discard();
  } else {
    mapping_ = Mapping();
  }
}

std::string Allocation::describe() const {
  const std::string bytes = counted(size, "byte");
  std::string description;
  if (is_named_variable) {
    const char* space = kind == Kind::shared ? "__shared__" : "device";
    description = text({bytes, " in the ", space, " variable ", origin});
  } else if (kind == Kind::device) {
    description = text({bytes, " on device ", device, " from ", origin});
  } else {
    description = text({bytes, " from ", origin});
  }
  if (made_at != nullptr) description += " at " + source_line(made_at);
  if (freed_at != nullptr) description += ", freed at " + source_line(freed_at);
  return description;
}

}  // namespace hipsim
