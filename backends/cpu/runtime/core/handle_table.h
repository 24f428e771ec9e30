#pragma once

#include <map>
#include <memory>

#include "runtime/core/refusal.h"
#include "runtime/report/source_line.h"
#include "runtime/report/text.h"

namespace hipsim {

// No number is used twice, so that a stale handle is always recognised.
inline uintptr_t next_handle_number() {
  static uintptr_t last = 0x10000;
  return last += 0x10;
}

template <class Handle, class Object>
class HandleTable {
 public:
  struct Entry {
    std::shared_ptr<Object> object;
    Caller created_at;
  };

  // `invalid` is what HIP returns for a bad handle of this kind.
  HandleTable(const char* noun, const char* destroyer, hipError_t invalid)
      : noun_(noun), destroyer_(destroyer), invalid_(invalid) {}

  Handle add(std::shared_ptr<Object> object, Caller caller) {
    const auto handle = reinterpret_cast<Handle>(next_handle_number());
    live_[handle] = {std::move(object), caller};
    return handle;
  }

  std::shared_ptr<Object> get(Handle handle) const {
    if (const auto entry = live_.find(handle); entry != live_.end()) return entry->second.object;
    if (const auto destroyed = destroyed_at_.find(handle); destroyed != destroyed_at_.end()) {
      throw Refusal{invalid_,
                    text({"the ", noun_, " was destroyed at ", source_line(destroyed->second)}),
                    text({"call ", destroyer_, " once, after its last use"})};
    }
    throw Refusal{handle == nullptr ? hipErrorInvalidHandle : invalid_,
                  text({static_cast<const void*>(handle), " is no ", noun_}),
                  "create it first, and check that call's result"};
  }

  void destroy(Handle handle, Caller caller) {
    constexpr size_t remembered = 4096;
    get(handle);
    live_.erase(handle);
    destroyed_at_[handle] = caller;
    if (destroyed_at_.size() > remembered) destroyed_at_.erase(destroyed_at_.begin());
  }

  template <class Predicate>
  void destroy_if(Predicate is_doomed, Caller caller) {
    for (auto next = live_.begin(); next != live_.end();) {
      const auto entry = next++;
      if (is_doomed(*entry->second.object)) destroy(entry->first, caller);
    }
  }

  const std::map<Handle, Entry>& live() const { return live_; }
  const char* noun() const { return noun_; }
  const char* destroyer() const { return destroyer_; }

 private:
  const char* noun_;
  const char* destroyer_;
  hipError_t invalid_;
  std::map<Handle, Entry> live_;
  std::map<Handle, Caller> destroyed_at_;
};

}  // namespace hipsim
