#include "runtime/check/access/history.h"

#include <algorithm>

#include "runtime/executor/unwatched.h"
#include "runtime/settings.h"

namespace hipsim {
namespace {

struct OperationLog {
  std::recursive_mutex mutex;
  std::deque<PastOperation> operations;
};

OperationLog& operation_log() {
  static auto& log = *new OperationLog;
  return log;
}

PastOperation& log_start(const Operation& operation) {
  OperationLog& log = operation_log();
  const std::lock_guard lock(log.mutex);
  const Tick now = log.operations.empty() ? 1 : log.operations.back().ended.load();
  PastOperation& record = log.operations.emplace_back();
  record.name = operation.work->name;
  record.caller = operation.work->caller;
  record.is_kernel = operation.work->kind == Work::Kind::kernel;
  record.step = operation.placement.own;
  record.began = now;
  record.ended = now + 1;
  return record;
}

}  // namespace

const PastOperation& operation_at(Tick time) {
  OperationLog& log = operation_log();
  const std::lock_guard lock(log.mutex);
  return *std::prev(std::partition_point(
      log.operations.begin(), log.operations.end(),
      [time](const PastOperation& operation) { return operation.began <= time; }));
}

void WorkerLog::clear() {
  const std::lock_guard lock(mutex_);
  blocks_.clear();
  fences_.clear();
}

void WorkerLog::add_block(Tick time, dim3 index) {
  const Unwatched unwatched;
  const std::lock_guard lock(mutex_);
  blocks_.emplace_back(time, index);
}

void WorkerLog::add_fence(const Fence& fence) {
  const Unwatched unwatched;
  const std::lock_guard lock(mutex_);
  fences_.push_back(fence);
}

dim3 WorkerLog::block_at(Tick time) const {
  const std::lock_guard lock(mutex_);
  return std::prev(std::partition_point(blocks_.begin(), blocks_.end(),
                                        [time](const auto& block) { return block.first <= time; }))
      ->second;
}

bool WorkerLog::is_published(Stamp access, FenceScope scope) const {
  const Tick time = stamp::time_of(access);
  const unsigned rank = stamp::rank_of(access);
  const auto warp = static_cast<unsigned>(settings().warp_size);
  const std::lock_guard lock(mutex_);
  auto fence = std::partition_point(fences_.begin(), fences_.end(),
                                    [time](const Fence& other) { return other.time < time; });
  for (; fence != fences_.end() && fence->block_began <= time; ++fence) {
    const bool follows = fence->rank == rank || time < fence->barrier_opened ||
                         (fence->rank / warp == rank / warp && time < fence->warp_met);
    if (follows && fence->scope >= scope) return true;
  }
  return false;
}

WorkerLog& worker_log(unsigned worker) {
  static auto& logs = *new std::array<WorkerLog, limits::host_threads>;
  return logs[worker];
}

RunningOperation::RunningOperation(const Operation& started, const Launch* kernel,
                                   uint64_t reachable_peers)
    : operation(started),
      launch(kernel),
      peers(reachable_peers),
      record(log_start(started)),
      ordered_before(ordering().start(started.placement, record.began)) {}

void RunningOperation::reach(Tick time) {
  Tick ended = record.ended;
  while (ended <= time && !record.ended.compare_exchange_weak(ended, time + 1)) {
  }
}

}  // namespace hipsim
