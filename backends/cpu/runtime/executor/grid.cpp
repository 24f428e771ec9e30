#include "runtime/executor/grid.h"

#include <algorithm>

#include "runtime/executor/block_runner.h"
#include "runtime/executor/per_thread.h"
#include "runtime/executor/unwatched.h"
#include "runtime/executor/worker_pool.h"
#include "runtime/limits.h"
#include "runtime/settings.h"

namespace hipsim {
namespace {

uint64_t blocks_per_claim(uint64_t blocks) {
  // Blocks that could all be resident on a GPU may wait for each other, so none may be held back.
  if (blocks <= limits::host_threads) return 1;
  constexpr uint64_t claims_per_worker = 32;
  return std::max<uint64_t>(1, blocks / (settings().threads * claims_per_worker));
}

}  // namespace

Grid::Grid(const Launch& running, LaunchObserver* watching)
    : launch(running),
      observer(watching),
      blocks_(running.blocks()),
      claim_size_(blocks_per_claim(blocks_)) {}

Grid::Blocks Grid::claim() {
  const uint64_t first = std::min(unclaimed_.fetch_add(claim_size_), blocks_);
  return {first, std::min(first + claim_size_, blocks_)};
}

unsigned Grid::useful_workers() const {
  return static_cast<unsigned>(
      launch.cooperative ? blocks_ : std::min<uint64_t>(blocks_, settings().threads));
}

void Grid::relieve_stall() {
  const Unwatched unwatched;
  if (claim_size_ == 1 && unclaimed_ < blocks_) worker_pool().add_helper();
}

void Grid::open_if_complete() {
  if (arrived_ + ended_ != blocks_) return;
  arrived_ = 0;
  ++openings_;
  opened_.notify_all();
}

void Grid::wait_for_all_blocks() {
  std::unique_lock lock(mutex_);
  const uint64_t before = openings_;
  ++arrived_;
  open_if_complete();
  opened_.wait(lock, [&] { return openings_ != before; });
}

void Grid::block_has_ended() {
  if (!launch.cooperative) return;
  const std::lock_guard lock(mutex_);
  ++ended_;
  open_if_complete();
}

void execute(const Launch& launch, LaunchObserver* observer) {
  Grid grid(launch, observer);
  const auto take_part = [&grid](unsigned worker) { per_thread<BlockRunner>().run(grid, worker); };
  worker_pool().run(grid.useful_workers() - 1, take_part);
}

}  // namespace hipsim
