// Device memory for calls that own some, as hipMalloc and hipFree would give and take it.
#pragma once

#include "runtime/api/call.h"

namespace hipsim {

void* allocate_device_memory(Call& call, size_t bytes);
void free_device_memory(Call& call, void* pointer);

}  // namespace hipsim
