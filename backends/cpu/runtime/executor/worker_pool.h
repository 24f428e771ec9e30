// Host threads that help with a launch, and sleep otherwise.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

namespace hipsim {

class WorkerPool {
 public:
  using Job = std::function<void(unsigned worker)>;

  // Runs `job` here as worker 0, and on up to `helpers` other threads. Those that have not woken
  // by the time it returns here are not waited for, so the job must share out its own work.
  void run(unsigned helpers, const Job& job);
  // From inside the job.
  void add_helper();

 private:
  void offer(unsigned helpers);
  void withdraw_offers();
  void serve(unsigned worker);

  std::mutex mutex_;
  std::condition_variable offered_;
  std::condition_variable finished_;
  const Job* job_ = nullptr;
  bool accepting_ = false;
  unsigned threads_ = 0;
  unsigned open_offers_ = 0;
  unsigned busy_ = 0;
};

WorkerPool& worker_pool();

}  // namespace hipsim
