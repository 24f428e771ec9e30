// Finds what lies at an address, and reports an access that has no business there.
#pragma once

#include "runtime/check/access/viewpoint.h"

namespace hipsim {

// Addresses that are all treated alike. With no allocation, they need no watching.
struct MemoryRegion {
  uintptr_t begin = 0;
  size_t size = 0;
  Allocation* allocation = nullptr;
};

MemoryRegion region_for_host(const Viewpoint& now, const Access& access);

// `usual` is the allocation that this place in the code has used before, if any. The kernel's
// threads have the host's stack below `stack_top`.
MemoryRegion region_for_kernel(const Viewpoint& now, const Access& access, const Allocation* usual,
                               const void* stack_top);

}  // namespace hipsim
