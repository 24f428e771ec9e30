#pragma once

#include "runtime/core/mapping.h"

namespace hipsim {

// While one exists on a host thread, a crash or failed assert in a kernel there names the kernel,
// the thread and the line. Other crashes, and signals that the program handles, are left alone.
class CrashReporter {
 public:
  CrashReporter();
  ~CrashReporter();
  CrashReporter(const CrashReporter&) = delete;
  CrashReporter& operator=(const CrashReporter&) = delete;

 private:
  Mapping signal_stack_;  // So that an overflowed stack can be reported too.
};

}  // namespace hipsim
