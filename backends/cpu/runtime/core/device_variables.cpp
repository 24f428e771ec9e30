#include "runtime/core/device_variables.h"

#include <algorithm>

#include "runtime/core/allocation_table.h"

namespace hipsim {
namespace {

bool differs_by_device(const Allocation& variable) {
  return variable.kind == Allocation::Kind::variable && !variable.read_only;
}

}  // namespace

char* DeviceVariables::Entry::values_of(int device) {
  std::vector<char>& values = aside[device];
  if (values.empty()) {
    values = initial;
    values.resize(variable->size);
  }
  return values.data();
}

void DeviceVariables::add(const AllocationRef& variable) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[variable->begin];
  if (entry.additions++ != 0) return;
  entry.variable = variable;
  size_t length = differs_by_device(*variable) ? variable->size : 0;
  while (length != 0 && variable->begin[length - 1] == 0) --length;
  entry.initial.assign(variable->begin, variable->begin + length);
  allocations().add(variable);
}

void DeviceVariables::remove(const void* address) {
  const std::lock_guard lock(mutex_);
  const auto entry = entries_.find(address);
  if (--entry->second.additions != 0) return;
  allocations().release(entry->second.variable);
  entries_.erase(entry);
}

void DeviceVariables::swap_in(int device) {
  const std::lock_guard lock(mutex_);
  if (device == swapped_in_) return;
  for (auto& [address, entry] : entries_) {
    const Allocation& variable = *entry.variable;
    if (!differs_by_device(variable)) continue;
    std::copy_n(variable.begin, variable.size, entry.values_of(swapped_in_));
    std::copy_n(entry.values_of(device), variable.size, variable.begin);
  }
  swapped_in_ = device;
}

char* DeviceVariables::locate(const Allocation& variable, const void* address, int device) {
  const std::lock_guard lock(mutex_);
  const bool in_place = device == swapped_in_ || !differs_by_device(variable);
  char* values = in_place ? variable.begin : entries_.at(variable.begin).values_of(device);
  return values + variable.offset_of(address);
}

void DeviceVariables::reset(int device) {
  const std::lock_guard lock(mutex_);
  for (auto& [address, entry] : entries_) {
    const Allocation& variable = *entry.variable;
    if (!differs_by_device(variable)) continue;
    entry.aside.erase(device);
    if (device == swapped_in_) std::copy_n(entry.values_of(device), variable.size, variable.begin);
  }
}

DeviceVariables& device_variables() {
  static auto& variables = *new DeviceVariables;
  return variables;
}

}  // namespace hipsim
