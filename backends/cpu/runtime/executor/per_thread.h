#pragma once

#include <pthread.h>

namespace hipsim {

// This host thread's own T, made at first use. Unlike a thread_local, the main thread's outlives
// main(), so that a static destructor can still wait for a kernel.
template <class T>
T& per_thread() {
  static thread_local T* own = nullptr;
  if (own == nullptr) {
    static const pthread_key_t key = [] {
      pthread_key_t created{};
      pthread_key_create(&created, [](void* object) {
        own = nullptr;
        delete static_cast<T*>(object);
      });
      return created;
    }();
    own = new T;
    pthread_setspecific(key, own);
  }
  return *own;
}

}  // namespace hipsim
