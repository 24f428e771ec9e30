// A suspended stack, by Boost.Context or else by POSIX contexts. Sanitizers are told of each
// switch.
#pragma once

#include <cstddef>

#if !HIPSIM_USE_BOOST_CONTEXT
#include <ucontext.h>
#endif

namespace hipsim {

struct StackBounds {
  char* bottom = nullptr;
  size_t size = 0;
};

StackBounds host_thread_stack();
bool sanitizer_is_present();

class LibraryContext {
 public:
  LibraryContext() = default;
  ~LibraryContext();
  LibraryContext(const LibraryContext&) = delete;
  LibraryContext& operator=(const LibraryContext&) = delete;

  // Makes this stand for the calling host thread.
  void adopt_host_thread();
  // `entry` runs at the first switch here, and never returns.
  void create(StackBounds stack, void (*entry)());
  void switch_to(LibraryContext& target);

 private:
  static void arrive(void* suspended);

#if HIPSIM_USE_BOOST_CONTEXT
  void* state_ = nullptr;
#else
  ucontext_t state_{};
#endif
  StackBounds stack_;
  void (*entry_)() = nullptr;
  void* address_sanitizer_stack_ = nullptr;
  void* thread_sanitizer_fiber_ = nullptr;
};

}  // namespace hipsim
