#include "runtime/executor/worker_pool.h"

#include <thread>

#include "runtime/limits.h"

namespace hipsim {

void WorkerPool::offer(unsigned helpers) {
  open_offers_ += helpers;
  while (threads_ < busy_ + open_offers_ && threads_ + 1 < limits::host_threads) {
    std::thread([this, worker = ++threads_] { serve(worker); }).detach();
  }
  for (unsigned woken = 0; woken < helpers; ++woken) offered_.notify_one();
}

void WorkerPool::run(unsigned helpers, const Job& job) {
  std::unique_lock lock(mutex_);
  job_ = &job;
  offer(helpers);
  lock.unlock();
  job(0);
  lock.lock();
  open_offers_ = 0;
  finished_.wait(lock, [this] { return busy_ == 0; });
  open_offers_ = 0;  // A helper may have asked for another meanwhile.
}

void WorkerPool::add_helper() {
  const std::lock_guard lock(mutex_);
  if (open_offers_ == 0) offer(1);
}

void WorkerPool::serve(unsigned worker) {
  std::unique_lock lock(mutex_);
  for (;;) {
    offered_.wait(lock, [this] { return open_offers_ != 0; });
    --open_offers_;
    ++busy_;
    lock.unlock();
    (*job_)(worker);
    lock.lock();
    if (--busy_ == 0) finished_.notify_one();
  }
}

WorkerPool& worker_pool() {
  static auto& pool = *new WorkerPool;
  return pool;
}

}  // namespace hipsim
