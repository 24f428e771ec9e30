#pragma once

#include <utility>

namespace hipsim {

// Marks the runtime's own work in the middle of a kernel. That work may reach instrumented code,
// such as the program's operator new or its copy of a standard template, and --check must not
// take those accesses for the kernel's.
class Unwatched {
 public:
  Unwatched() = default;
  ~Unwatched() { active_ = was_active_; }
  Unwatched(const Unwatched&) = delete;
  Unwatched& operator=(const Unwatched&) = delete;

  bool is_nested() const { return was_active_; }

 private:
  static inline __attribute__((tls_model("initial-exec"))) __thread bool active_ = false;
  const bool was_active_ = std::exchange(active_, true);
};

}  // namespace hipsim
