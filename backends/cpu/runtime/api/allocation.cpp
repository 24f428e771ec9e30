// Allocating and freeing.
#include "runtime/api/allocation.h"

#include <algorithm>

#include "runtime/check/arguments.h"
#include "runtime/core/allocation_table.h"
#include "runtime/limits.h"

using namespace hipsim;

namespace {

using Kind = Allocation::Kind;

AllocationRef new_allocation(Call& call, Kind kind, size_t bytes, unsigned flags, int device) {
  auto allocation = std::make_shared<Allocation>();
  allocation->kind = kind;
  allocation->size = bytes;
  allocation->flags = flags;
  allocation->device = device;
  allocation->origin = call.name;
  allocation->made_at = call.caller;
  return allocation;
}

void allocate(Call& call, void** pointer, Kind kind, size_t bytes, unsigned flags, int device) {
  call.output(pointer) = nullptr;
  if (bytes == 0) return;
  const int owner = kind == Kind::pinned ? AllocationTable::host : device;
  const size_t available = settings().memory_per_device - allocations().bytes_in_use(owner);
  if (bytes > available) {
    throw Refusal{hipErrorOutOfMemory,
                  text({counted(bytes, "byte"), " were asked for, and ", available, " are free"}),
                  "ask for less, or raise HIPSIM_MEMORY_MB"};
  }
  const AllocationRef allocation = new_allocation(call, kind, bytes, flags, device);
  allocation->take_storage();
  allocations().add(allocation);
  *pointer = allocation->begin;
}

void allocate_now(Call& call, void** pointer, Kind kind, size_t bytes, unsigned flags = 0) {
  call.state.queues.require_no_capture();
  allocate(call, pointer, kind, bytes, flags, call.current_device());
}

// As on a GPU, a free waits for the whole device.
void free_now(Call& call, void* pointer, std::initializer_list<Kind> kinds) {
  if (pointer == nullptr) return;
  call.state.queues.require_no_capture();
  const AllocationRef allocation = check_free(pointer, kinds);
  wait_for_users(call, [&](const Work& work) {
    return std::count(work.uses.begin(), work.uses.end(), allocation) != 0;
  });
  for (int device = 0; device < settings().devices; ++device) {
    if (is_reachable(*allocation, device, call.state.device(device).peers)) {
      call.state.queues.synchronize_device(device);
    }
  }
  allocation->freed_at = call.caller;
  allocations().release(allocation);
}

StreamRef uncaptured_stream(Call& call, hipStream_t handle) {
  StreamRef stream = call.stream(handle);
  if (!stream->capture) return stream;
  throw Refusal{hipErrorNotSupported, "hipsim cannot capture an allocation or a free",
                "do it outside the capture"};
}

// A loop of stream-ordered allocations must not use more memory for running late.
void catch_up_with_frees(Call& call, size_t bytes, int device) {
  constexpr size_t tolerated = size_t{256} << 20;
  auto& queued = call.state.queued_frees;
  const auto is_short = [&] {
    return bytes > settings().memory_per_device - allocations().bytes_in_use(device);
  };
  while (!queued.empty() && (queued.front().first->state == Operation::State::done ||
                             call.state.bytes_in_queued_frees > tolerated || is_short())) {
    const auto [operation, size] = queued.front();
    queued.pop_front();
    call.state.bytes_in_queued_frees -= size;
    call.state.scheduler.run_early(operation);
  }
}

}  // namespace

void* hipsim::allocate_device_memory(Call& call, size_t bytes) {
  void* pointer = nullptr;
  allocate_now(call, &pointer, Kind::device, bytes);
  return pointer;
}

void hipsim::free_device_memory(Call& call, void* pointer) {
  free_now(call, pointer, {Kind::device});
}

hipError_t hipMalloc(void** pointer, size_t bytes) {
  return serve(HIPSIM_THIS_CALL,
               [&](Call& call) { allocate_now(call, pointer, Kind::device, bytes); });
}

hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    const size_t aligned_rows =
        width / limits::alignment + (width % limits::alignment != 0 ? 1 : 0);
    size_t bytes = 0;
    if (__builtin_mul_overflow(aligned_rows, limits::alignment, &call.output(pitch)) ||
        __builtin_mul_overflow(*pitch, height, &bytes)) {
      bytes = SIZE_MAX;
    }
    allocate_now(call, pointer, Kind::device, bytes);
  });
}

hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.require(flags == hipMemAttachGlobal || flags == hipMemAttachHost, "it has no such flags",
                 "pass hipMemAttachGlobal");
    allocate_now(call, pointer, Kind::managed, bytes, flags);
  });
}

hipError_t hipFree(void* pointer) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    free_now(call, pointer, {Kind::device, Kind::managed});
  });
}

hipError_t hipMallocAsync(void** pointer, size_t bytes, hipStream_t stream) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    const int device = uncaptured_stream(call, stream)->device;
    catch_up_with_frees(call, bytes, device);
    allocate(call, pointer, Kind::device, bytes, 0, device);
  });
}

hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    const StreamRef queue = uncaptured_stream(call, stream);
    if (pointer == nullptr) return;
    const AllocationRef allocation = check_free(pointer, {Kind::device, Kind::managed});
    auto release = std::make_shared<Work>();
    release->kind = Work::Kind::release;
    release->run = [allocation](const Operation& /*operation*/) {
      allocations().release(allocation);
    };
    const OperationRef queued = call.state.queues.submit(*queue, release);
    allocation->freed_at = call.caller;
    call.state.queued_frees.emplace_back(queued, allocation->size);
    call.state.bytes_in_queued_frees += allocation->size;
  });
}

hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned flags) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    constexpr unsigned coherence = hipHostMallocCoherent | hipHostMallocNonCoherent;
    call.require_flags(flags, hipHostMallocPortable | hipHostMallocMapped |
                                  hipHostMallocWriteCombined | hipHostMallocNumaUser | coherence);
    call.require((flags & coherence) != coherence, "the flags say both coherent and not",
                 "pass one of the two");
    allocate_now(call, pointer, Kind::pinned, bytes, flags);
  });
}

hipError_t hipHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.require_flags(flags,
                       hipHostAllocPortable | hipHostAllocMapped | hipHostAllocWriteCombined);
    allocate_now(call, pointer, Kind::pinned, bytes, flags);
  });
}

hipError_t hipMallocHost(void** pointer, size_t bytes) {
  return serve(HIPSIM_THIS_CALL,
               [&](Call& call) { allocate_now(call, pointer, Kind::pinned, bytes); });
}

hipError_t hipHostFree(void* pointer) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) { free_now(call, pointer, {Kind::pinned}); });
}

hipError_t hipFreeHost(void* pointer) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) { free_now(call, pointer, {Kind::pinned}); });
}

hipError_t hipHostRegister(void* pointer, size_t bytes, unsigned flags) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.require(pointer != nullptr && bytes != 0, "the range is empty",
                 "pass a buffer and its size");
    call.require_flags(flags,
                       hipHostRegisterPortable | hipHostRegisterMapped | hipHostRegisterReadOnly);
    const AllocationTable::Surroundings near = allocations().surroundings(pointer);
    if (near.allocation || bytes > near.gap_end - reinterpret_cast<uintptr_t>(pointer)) {
      throw Refusal{hipErrorHostMemoryAlreadyRegistered,
                    "HIP knows of a part of that range already",
                    "register each buffer once, and none that HIP allocated"};
    }
    const AllocationRef allocation =
        new_allocation(call, Kind::registered, bytes, flags, call.current_device());
    allocation->begin = static_cast<char*>(pointer);
    allocations().add(allocation);
  });
}

hipError_t hipHostUnregister(void* pointer) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.require(pointer != nullptr, "the pointer is null", "pass what hipHostRegister was given");
    if (!allocations().find(pointer)) {
      throw Refusal{hipErrorHostMemoryNotRegistered, "that memory is not registered",
                    "unregister it once, after hipHostRegister"};
    }
    free_now(call, pointer, {Kind::registered});
  });
}
