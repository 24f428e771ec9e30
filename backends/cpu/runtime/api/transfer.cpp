#include "runtime/api/transfer.h"

#include <cstring>

#include "runtime/check/access/access_checker.h"
#include "runtime/check/arguments.h"
#include "runtime/core/device_variables.h"
#include "runtime/report/report.h"

namespace hipsim {
namespace {

Rectangle checked_side(Endpoint end, Extent extent, Space space, const char* role,
                       const Stream& stream) {
  if (extent.rows > 1 && end.pitch < extent.width) {
    throw Refusal{hipErrorInvalidPitchValue,
                  text({"the ", role, "'s pitch is less than the width"}), "give both in bytes"};
  }
  size_t span = 0;
  if (__builtin_mul_overflow(extent.rows - 1, end.pitch, &span) ||
      __builtin_add_overflow(span, extent.width, &span)) {
    span = SIZE_MAX;
  }
  return {check_range(end.address, span, space, role),
          static_cast<char*>(const_cast<void*>(end.address)),
          end.pitch,
          extent.width,
          extent.rows,
          end.device.value_or(stream.device)};
}

Rectangle checked_destination(Call& call, Endpoint end, Extent extent, Space space,
                              const Stream& stream) {
  Rectangle to = checked_side(end, extent, space, "destination", stream);
  call.require(!to.allocation || !to.allocation->read_only, "the destination is a const variable",
               "declare it without const");
  return to;
}

bool is_on_device(const Rectangle& side) {
  return side.allocation && side.allocation->is_device_only();
}

char* storage_of(const Rectangle& side) {
  if (!side.allocation || side.allocation->kind != Allocation::Kind::variable) return side.address;
  return device_variables().locate(*side.allocation, side.address, side.device);
}

// A graph or another stream may have outlived the memory.
bool has_its_memory(const Work& work) {
  for (const AllocationRef& allocation : work.uses) {
    if (!allocation->gone) continue;
    if (is_new_cause("freed " + source_line(allocation->freed_at))) {
      report({Severity::error,
              work.name + " uses memory that has been freed",
              {"queued at " + source_line(work.caller), "memory: " + allocation->describe()},
              "free it after its last use, in the same stream or after an event"});
    }
    return false;
  }
  return true;
}

void submit(Call& call, Stream& stream, std::initializer_list<const Rectangle*> sides, bool blocks,
            bool is_asynchronous_call, std::function<void(const Operation&)> move_bytes) {
  auto work = std::make_shared<Work>();
  work->name = call.name;
  work->caller = call.caller;
  work->run = std::move(move_bytes);
  std::vector<OperationRef> also_after;
  for (const Rectangle* side : sides) {
    if (side->allocation) work->uses.push_back(side->allocation);
    // A blocking call also waits for the device that owns the memory.
    if (is_asynchronous_call || !is_on_device(*side)) continue;
    const int owner = side->allocation->is_named_variable ? side->device : side->allocation->device;
    if (owner == stream.device) continue;
    also_after.push_back(call.state.queues.submit(*call.state.queues.null_stream(owner), nullptr));
    blocks = true;
  }
  const OperationRef operation = call.state.queues.submit(stream, work, also_after);
  if (operation && blocks) call.state.scheduler.wait(operation);
}

}  // namespace

void copy(Call& call, Endpoint to, Endpoint from, Extent extent, hipMemcpyKind kind,
          Asynchronously stream) {
  if (kind < hipMemcpyHostToHost || kind > hipMemcpyDefault) {
    throw Refusal{hipErrorInvalidMemcpyDirection, "there is no such direction",
                  "pass a hipMemcpyKind"};
  }
  const StreamRef queue = call.stream(stream.value_or(nullptr));
  if (extent.width == 0 || extent.rows == 0) return;
  const auto space = [kind](hipMemcpyKind one, hipMemcpyKind other) {
    if (kind == hipMemcpyDefault) return Space::either;
    return kind == one || kind == other ? Space::device : Space::host;
  };
  const Rectangle target = checked_destination(
      call, to, extent, space(hipMemcpyHostToDevice, hipMemcpyDeviceToDevice), *queue);
  const Rectangle source = checked_side(
      from, extent, space(hipMemcpyDeviceToHost, hipMemcpyDeviceToDevice), "source", *queue);
  // HIP's rules: pageable memory makes any copy block, and a copy within a device never does.
  const bool pageable = !target.allocation || !source.allocation;
  const bool blocks = stream ? pageable : !is_on_device(target) || !is_on_device(source);
  submit(call, *queue, {&target, &source}, blocks, stream.has_value(),
         [target, source](const Operation& operation) {
           if (!has_its_memory(*operation.work)) return;
           if (checking()) check_transfer(operation, target, &source);
           char* written = storage_of(target);
           const char* read = storage_of(source);
           for (size_t row = 0; row < target.rows; ++row) {
             std::memmove(written + row * target.pitch, read + row * source.pitch, target.width);
           }
         });
}

void set(Call& call, Endpoint to, uint32_t value, size_t value_size, Extent extent,
         Asynchronously stream) {
  const StreamRef queue = call.stream(stream.value_or(nullptr));
  if (extent.width == 0 || extent.rows == 0) return;
  const Rectangle target = checked_destination(call, to, extent, Space::device, *queue);
  // Even hipMemset returns at once, unless the host can see the memory.
  submit(call, *queue, {&target}, !stream && !is_on_device(target), stream.has_value(),
         [target, value, value_size](const Operation& operation) {
           if (!has_its_memory(*operation.work)) return;
           if (checking()) check_transfer(operation, target, nullptr);
           for (size_t row = 0; row < target.rows; ++row) {
             char* written = storage_of(target) + row * target.pitch;
             if (value_size == 1) {
               std::memset(written, static_cast<int>(value), target.width);
               continue;
             }
             for (size_t at = 0; at < target.width; at += value_size) {
               std::memcpy(written + at, &value, value_size);
             }
           }
         });
}

}  // namespace hipsim
