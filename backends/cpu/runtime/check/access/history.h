// What a stamp's time stands for: which operation, and in the running one which block.
#pragma once

#include <array>

#include "runtime/check/access/stamp.h"
#include "runtime/core/operation.h"
#include "runtime/executor/launch.h"
#include "runtime/limits.h"

namespace hipsim {

struct PastOperation {
  StampRange stamps() const { return {stamp::at(began), stamp::at(ended - began)}; }

  std::string name;
  Caller caller = nullptr;
  bool is_kernel = false;
  Step step;
  Tick began = 0;
  std::atomic<Tick> ended{0};  // Grows while it runs.
  std::atomic<bool> fenced_for_host{false};
};

const PastOperation& operation_at(Tick time);

// What one worker has done in the running launch.
class WorkerLog {
 public:
  struct Fence {
    Tick time;
    Tick block_began;
    Tick barrier_opened;
    Tick warp_met;
    unsigned rank;
    FenceScope scope;
  };

  void clear();
  void add_block(Tick time, dim3 index);
  void add_fence(const Fence& fence);

  dim3 block_at(Tick time) const;
  // Whether a fence of at least this scope has come after the access.
  bool is_published(Stamp access, FenceScope scope) const;

 private:
  mutable std::mutex mutex_;
  std::vector<std::pair<Tick, dim3>> blocks_;
  std::vector<Fence> fences_;
};

WorkerLog& worker_log(unsigned worker);

// The kernel or copy that is running; there is one at a time.
struct RunningOperation {
  RunningOperation(const Operation& started, const Launch* kernel, uint64_t reachable_peers);

  // A worker's clock has come this far.
  void reach(Tick time);

  const Operation& operation;
  const Launch* launch;  // Null for a copy or set.
  uint64_t peers;
  PastOperation& record;
  Tick ordered_before;  // All that ran before this time precedes it.
};

}  // namespace hipsim
