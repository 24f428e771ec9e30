// A shared library with the archive inside it, as a plug-in or a Python extension would have.
#include <cstdio>

#include "gpu_library.hpp"

// Returns an exit status.
extern "C" int run_plugin() {
  const gpu_library::Status status = gpu_library::run_test(1000);
  if (status == gpu_library::Status::kOk) return 0;
  std::fprintf(stderr, "%s\n", gpu_library::last_error());
  return status == gpu_library::Status::kNoDevice ? 77 : 1;
}
