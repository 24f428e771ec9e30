#pragma once

#include "runtime/api/call.h"

namespace hipsim {

struct LaunchRequest {
  dim3 grid;
  dim3 block;
  size_t shared_bytes;
  hipStream_t stream;
  bool cooperative = false;
  std::shared_ptr<CodeObject> module{};  // Stays loaded while a graph holds the launch.
};

KernelInfo kernel_at(const void* address);

// `arguments` has the address of each of the kernel's arguments.
void launch_with_addresses(Call& call, const KernelInfo& kernel, void** arguments,
                           const LaunchRequest& request);

}  // namespace hipsim
