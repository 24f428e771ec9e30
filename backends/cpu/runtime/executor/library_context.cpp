#include "runtime/executor/library_context.h"

#include <pthread.h>

#if HIPSIM_USE_BOOST_CONTEXT
// Boost's fiber class unwinds a stack with an exception to free it; these never return.
#include <boost/context/detail/fcontext.hpp>
#endif

// Weak, as it is the user's program that brings a sanitizer or not.
extern "C" {
#define HIPSIM_OPTIONAL __attribute__((weak, visibility("default")))
HIPSIM_OPTIONAL void __sanitizer_start_switch_fiber(void** saved, const void* bottom, size_t size);
HIPSIM_OPTIONAL void __sanitizer_finish_switch_fiber(void* saved, const void** bottom,
                                                     size_t* size);
HIPSIM_OPTIONAL void __asan_unpoison_memory_region(const volatile void* begin, size_t size);
HIPSIM_OPTIONAL void* __tsan_get_current_fiber();
HIPSIM_OPTIONAL void* __tsan_create_fiber(unsigned flags);
HIPSIM_OPTIONAL void __tsan_destroy_fiber(void* fiber);
HIPSIM_OPTIONAL void __tsan_switch_to_fiber(void* fiber, unsigned flags);
#undef HIPSIM_OPTIONAL
}

namespace hipsim {
namespace {

thread_local LibraryContext* switching_from = nullptr;
thread_local LibraryContext* switching_to = nullptr;

bool has_address_sanitizer() { return __sanitizer_start_switch_fiber != nullptr; }
bool has_thread_sanitizer() { return __tsan_switch_to_fiber != nullptr; }

}  // namespace

StackBounds host_thread_stack() {
  static thread_local const StackBounds bounds = [] {
    pthread_attr_t attributes;
    void* bottom = nullptr;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &bottom, &size);
      pthread_attr_destroy(&attributes);
    }
    return StackBounds{static_cast<char*>(bottom), size};
  }();
  return bounds;
}

bool sanitizer_is_present() { return has_address_sanitizer() || has_thread_sanitizer(); }

LibraryContext::~LibraryContext() {
  if (entry_ == nullptr) return;
  if (has_thread_sanitizer()) __tsan_destroy_fiber(thread_sanitizer_fiber_);
  if (has_address_sanitizer()) __asan_unpoison_memory_region(stack_.bottom, stack_.size);
}

void LibraryContext::adopt_host_thread() {
  stack_ = host_thread_stack();
  if (has_thread_sanitizer()) thread_sanitizer_fiber_ = __tsan_get_current_fiber();
}

void LibraryContext::create(StackBounds stack, void (*entry)()) {
  stack_ = stack;
  entry_ = entry;
  if (has_thread_sanitizer()) thread_sanitizer_fiber_ = __tsan_create_fiber(0);
#if HIPSIM_USE_BOOST_CONTEXT
  state_ = boost::context::detail::make_fcontext(stack.bottom + stack.size, stack.size,
                                                 [](boost::context::detail::transfer_t from) {
                                                   arrive(from.fctx);
                                                   switching_to->entry_();
                                                 });
#else
  getcontext(&state_);
  state_.uc_stack.ss_sp = stack.bottom;
  state_.uc_stack.ss_size = stack.size;
  void (*start)() = [] {
    arrive(nullptr);
    switching_to->entry_();
  };
  makecontext(&state_, start, 0);
#endif
}

void LibraryContext::arrive([[maybe_unused]] void* suspended) {
  if (has_address_sanitizer()) {
    __sanitizer_finish_switch_fiber(switching_to->address_sanitizer_stack_, nullptr, nullptr);
  }
#if HIPSIM_USE_BOOST_CONTEXT
  switching_from->state_ = suspended;
#endif
}

void LibraryContext::switch_to(LibraryContext& target) {
  switching_from = this;
  switching_to = &target;
  if (has_address_sanitizer()) {
    __sanitizer_start_switch_fiber(&address_sanitizer_stack_, target.stack_.bottom,
                                   target.stack_.size);
  }
  if (has_thread_sanitizer()) __tsan_switch_to_fiber(target.thread_sanitizer_fiber_, 0);
#if HIPSIM_USE_BOOST_CONTEXT
  arrive(boost::context::detail::jump_fcontext(target.state_, nullptr).fctx);
#else
  swapcontext(&state_, &target.state_);
  arrive(nullptr);
#endif
}

}  // namespace hipsim
