// Choosing, waiting for and setting up a device.
#include "runtime/api/call.h"
#include "runtime/core/allocation_table.h"
#include "runtime/core/device_variables.h"
#include "runtime/limits.h"

using namespace hipsim;

namespace {

Device& current(Call& call) { return call.state.device(call.current_device()); }

size_t& limit_of(Call& call, hipLimit_t limit) {
  auto& values = current(call).limits;
  if (static_cast<size_t>(limit) < values.size()) return values[static_cast<size_t>(limit)];
  throw Refusal{hipErrorUnsupportedLimit, "there is no such limit", "pass a hipLimit_t"};
}

uint64_t peer_bit(Call& call, int peer) {
  if (call.valid_device(peer) != call.current_device()) return uint64_t{1} << peer;
  throw Refusal{hipErrorInvalidDevice, "a device is no peer of its own",
                "call hipSetDevice for the device that will do the accessing"};
}

}  // namespace

hipError_t hipInit(unsigned flags) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) { call.require_flags(flags, 0); });
}

hipError_t hipGetDeviceCount(int* count) {
  if (count != nullptr) *count = 0;
  return serve(HIPSIM_THIS_CALL, [&](Call& call) { call.output(count) = settings().devices; });
}

hipError_t hipGetDevice(int* device) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) { call.output(device) = call.current_device(); });
}

hipError_t hipSetDevice(int device) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) { call.set_current_device(device); });
}

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  return serve(HIPSIM_THIS_CALL,
               [&](Call& call) { call.output(device) = call.valid_device(ordinal); });
}

hipError_t hipGetDeviceFlags(unsigned* flags) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) { call.output(flags) = current(call).flags; });
}

hipError_t hipSetDeviceFlags(unsigned flags) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.require_flags(flags, hipDeviceScheduleMask | hipDeviceMapHost);
    current(call).flags = flags;
  });
}

hipError_t hipDeviceSynchronize() {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.state.queues.require_no_capture();
    call.state.queues.synchronize_device(call.current_device());
  });
}

hipError_t hipDeviceReset() {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    const int device = call.current_device();
    auto reset = std::make_shared<Work>();
    reset->kind = Work::Kind::release;
    reset->run = [device](const Operation& /*operation*/) { device_variables().reset(device); };
    call.state.queues.synchronize_device(device);
    call.state.scheduler.wait(call.state.scheduler.queue(reset, device, nullptr, {}));
    for (const AllocationRef& allocation : allocations().live()) {
      if (allocation->is_named_variable || allocation->device != device) continue;
      allocation->freed_at = call.caller;
      allocations().release(allocation);
    }
    const auto is_on_device = [device](const auto& object) { return object.device == device; };
    call.state.streams.destroy_if(is_on_device, call.caller);
    call.state.events.destroy_if(is_on_device, call.caller);
    current(call) = {};
  });
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) { call.output(value) = limit_of(call, limit); });
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.require(limit != hipLimitStackSize || value <= limits::stack_bytes / 2,
                 "a thread cannot have that much stack", "ask for at most 131072 bytes");
    limit_of(call, limit) = value;
  });
}

hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* config) {
  return serve(HIPSIM_THIS_CALL,
               [&](Call& call) { call.output(config) = current(call).cache_config; });
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t config) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) { current(call).cache_config = config; });
}

hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.output(can_access) = call.valid_device(device) != call.valid_device(peer) ? 1 : 0;
  });
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.require_flags(flags, 0);
    if ((current(call).peers & peer_bit(call, peer)) != 0) {
      throw Refusal{hipErrorPeerAccessAlreadyEnabled, "that access is on already",
                    "enable it once"};
    }
    current(call).peers |= peer_bit(call, peer);
  });
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    if ((current(call).peers & peer_bit(call, peer)) == 0) {
      throw Refusal{hipErrorPeerAccessNotEnabled, "that access is off",
                    "disable it on the device that enabled it"};
    }
    current(call).peers &= ~peer_bit(call, peer);
  });
}
