// Questions about memory, and hints that mean nothing on a CPU.
#include "runtime/api/call.h"
#include "runtime/check/arguments.h"
#include "runtime/core/allocation_table.h"

using namespace hipsim;

namespace {

AllocationRef pinned_at(Call& call, const void* pointer) {
  AllocationRef allocation = allocations().find(pointer);
  call.require(allocation && allocation->is_host(), "that is not pinned host memory",
               "pass memory from hipHostMalloc or hipHostRegister");
  return allocation;
}

void require_managed(Call& call, const void* pointer, size_t bytes) {
  const AllocationRef allocation = check_range(pointer, bytes, Space::either, "range");
  call.require(allocation && allocation->kind == Allocation::Kind::managed,
               "that is not managed memory", "pass memory from hipMallocManaged");
}

// A pool's handle is its device's address.
uint64_t& pool_attribute(Call& call, hipMemPool_t pool, hipMemPoolAttr attribute,
                         const void* value) {
  call.require(attribute == hipMemPoolAttrReleaseThreshold && value != nullptr,
               "there is no such attribute or value",
               "pass hipMemPoolAttrReleaseThreshold and a uint64_t");
  for (Device& device : call.state.devices) {
    if (pool == reinterpret_cast<hipMemPool_t>(&device)) return device.pool_release_threshold;
  }
  throw Refusal{hipErrorInvalidValue, "that is no pool", "get it from hipDeviceGetDefaultMemPool"};
}

}  // namespace

hipError_t hipMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    const size_t total = settings().memory_per_device;
    if (total_bytes != nullptr) *total_bytes = total;
    if (free_bytes != nullptr)
      *free_bytes = total - allocations().bytes_in_use(call.current_device());
  });
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t* base, size_t* bytes, hipDeviceptr_t pointer) {
  return serve(HIPSIM_THIS_CALL, [&](Call& /*call*/) {
    const AllocationRef allocation = allocations().find(pointer);
    if (!allocation) {
      throw Refusal{hipErrorNotFound, "no allocation holds that address", "pass memory from HIP"};
    }
    if (base != nullptr) *base = allocation->begin;
    if (bytes != nullptr) *bytes = allocation->size;
  });
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    constexpr int no_device = -2;
    call.output(attributes) = {hipMemoryTypeUnregistered, no_device, nullptr, nullptr, 0, 0};
    const AllocationRef allocation = allocations().find(pointer);
    if (!allocation) return;
    void* address = const_cast<void*>(pointer);
    const bool managed = allocation->kind == Allocation::Kind::managed;
    const hipMemoryType type = allocation->is_host() ? hipMemoryTypeHost : hipMemoryTypeDevice;
    *attributes = {managed ? hipMemoryTypeManaged : type,
                   allocation->device,
                   address,
                   allocation->is_device_only() ? nullptr : address,
                   managed ? 1 : 0,
                   allocation->flags};
  });
}

hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.require_flags(flags, 0);
    pinned_at(call, on_host);
    call.output(on_device) = on_host;
  });
}

hipError_t hipHostGetFlags(unsigned* flags, void* pointer) {
  return serve(HIPSIM_THIS_CALL,
               [&](Call& call) { call.output(flags) = pinned_at(call, pointer)->flags; });
}

hipError_t hipMemPrefetchAsync(const void* pointer, size_t bytes, int device, hipStream_t stream) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    require_managed(call, pointer, bytes);
    if (device != hipCpuDeviceId) call.valid_device(device);
    call.state.queues.submit(*call.stream(stream), nullptr);
  });
}

hipError_t hipMemAdvise(const void* pointer, size_t bytes, hipMemoryAdvise advice, int device) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    require_managed(call, pointer, bytes);
    const bool names_device =
        advice != hipMemAdviseSetReadMostly && advice != hipMemAdviseUnsetReadMostly;
    if (names_device && device != hipCpuDeviceId) call.valid_device(device);
  });
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.output(pool) =
        reinterpret_cast<hipMemPool_t>(&call.state.device(call.valid_device(device)));
  });
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    const uint64_t threshold = pool_attribute(call, pool, attribute, value);
    *static_cast<uint64_t*>(value) = threshold;
  });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    uint64_t& threshold = pool_attribute(call, pool, attribute, value);
    threshold = *static_cast<const uint64_t*>(value);
  });
}
