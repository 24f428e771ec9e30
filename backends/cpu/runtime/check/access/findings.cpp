#include "runtime/check/access/findings.h"

#include <algorithm>
#include <map>

#include "runtime/check/access/access_checker.h"
#include "runtime/executor/kernel_reports.h"
#include "runtime/report/report.h"

namespace hipsim {
namespace {

struct HeldReports {
  std::mutex mutex;
  std::multimap<const Allocation*, Report> uninitialised;
  std::vector<const Allocation*> raced;
};

HeldReports& held_reports() {
  static auto& held = *new HeldReports;
  return held;
}

const char* verb(CodeSite site) {
  if (site.reads) return "reads";
  return is_atomic(site.manner) ? "writes atomically" : "writes";
}

std::string act(const std::string& actor, CodeSite site) {
  return text(
      {actor, " ", verb(site), site.caller != nullptr ? " at " + source_line(site.caller) : ""});
}

std::string stream_of(const PastOperation& operation) {
  const Timeline& timeline = *operation.step.timeline;
  return timeline.created_at == nullptr
             ? text({"the null stream of device ", timeline.device})
             : "the stream created at " + source_line(timeline.created_at);
}

// The kernel's name, the copy's place or the host's line: what one cause has in common.
std::string culprit(const Viewpoint& now, const Access& access) {
  return now.launch() != nullptr ? now.launch()->name : source_line(access.site.caller);
}

std::string actor(const Viewpoint& now) {
  if (now.running == nullptr) return "the host";
  return now.launch() != nullptr ? "a kernel" : now.running->record.name;
}

std::string describe_own(const Viewpoint& now, const Access& access) {
  return act(now.launch() != nullptr ? describe_running_thread(*now.launch()) : actor(now),
             access.site);
}

std::string describe_other(const Viewpoint& now, Stamp other) {
  if (stamp::is_host(other)) return act("the host", site_of(other));
  if (!now.is_in_same_launch(other)) {
    return act(operation_at(stamp::time_of(other)).name, site_of(other));
  }
  const dim3 block = worker_log(stamp::worker_of(other)).block_at(stamp::time_of(other));
  const dim3 thread = position_of(stamp::rank_of(other), now.launch()->block);
  return act(describe_thread(*now.launch(), block, thread), site_of(other));
}

std::string describe_memory(const Access& access, const Allocation& allocation) {
  return text({"memory: offset ", static_cast<ptrdiff_t>(allocation.offset_of(access.address)),
               " of ", allocation.describe()});
}

Report fault(const Viewpoint& now, const Access& access, std::string headline,
             const Allocation* allocation, std::string remedy) {
  Report report{
      Severity::error, std::move(headline), {describe_own(now, access)}, std::move(remedy)};
  if (now.launch() != nullptr) report.details.push_back(describe_launch(*now.launch()));
  if (allocation != nullptr) report.details.push_back(describe_memory(access, *allocation));
  return report;
}

std::string describe_queued(const PastOperation& operation) {
  return text({operation.name, " was queued at ", source_line(operation.caller), " in ",
               stream_of(operation)});
}

bool is_new_race_between_threads(const Viewpoint& now, Relation relation, bool is_shared,
                                 Report& race) {
  const bool in_block = relation == Relation::race_in_block;
  race.headline = text({"a race on ", is_shared ? "shared" : "global", " memory between ",
                        in_block ? "threads of one block" : "blocks"});
  race.details.push_back(describe_launch(*now.launch()));
  race.remedy = "give each thread its own element, or use an atomic";
  if (is_shared) {
    race.remedy = "put __syncthreads() between the two accesses, or use an atomic";
  } else if (!in_block && now.has_acquired) {
    race.remedy = "if a flag hands the data over, call __threadfence() before setting it";
  } else {
    race.remedy += in_block ? ", or put __syncthreads() between the two accesses"
                            : "; only the end of a kernel orders its blocks";
  }
  return is_new_cause(text({is_shared ? "shared race " : "global race ", now.launch()->name}));
}

bool is_new_race_between_streams(const Viewpoint& now, Stamp earlier, Report& race) {
  const PastOperation& other = operation_at(stamp::time_of(earlier));
  const PastOperation& own = now.running->record;
  race.headline = "two streams use the same memory with nothing to order them";
  race.details.push_back(describe_queued(other));
  race.details.push_back(describe_queued(own));
  race.remedy =
      "use one stream, or hipEventRecord after the first and hipStreamWaitEvent before "
      "the second";
  // One missing event sets many pairs of operations racing.
  const std::string first = stream_of(other);
  const std::string second = stream_of(own);
  return is_new_cause("stream race " + std::min(first, second) + std::max(first, second));
}

bool is_new_race_with_host(const Viewpoint& now, const Access& access, Stamp earlier,
                           Report& race) {
  const bool host_now = now.running == nullptr;
  const PastOperation& queued =
      host_now ? operation_at(stamp::time_of(earlier)) : now.running->record;
  const CodeSite host = host_now ? access.site : site_of(earlier);
  race.headline =
      host.reads ? "the host reads a result before it waits for it"
                 : text({"the host overwrites memory that ", queued.name, " may still be using"});
  race.details.push_back(describe_queued(queued));
  race.remedy =
      "wait first, with hipStreamSynchronize, hipEventSynchronize or hipDeviceSynchronize";
  return is_new_cause("host race " + source_line(queued.caller));
}

}  // namespace

void report_out_of_bounds(const Viewpoint& now, const Access& access, const Allocation& allocation,
                          bool survivable) {
  // A wrong index shows in every array on its line, and a wrong size on every line that uses it.
  const std::string cause = "bounds " + culprit(now, access);
  const bool is_new_line = is_new_cause(cause + source_line(access.site.caller));
  const bool is_new_allocation = is_new_cause(text({cause, " in ", allocation.describe()}));
  if (survivable && !(is_new_line && is_new_allocation)) return;
  const Report overrun = fault(
      now, access,
      text({actor(now), " ", verb(access.site), " ", counted(access.size, "byte"),
            " out of bounds, ",
            access.address < allocation.begin ? "before the start" : "past the end", " of ",
            allocation.kind == Allocation::Kind::shared ? "shared memory" : "an allocation"}),
      &allocation, "compare the index with the size before using it, and check the size in bytes");
  if (!survivable) report_and_exit(overrun);
  report(overrun);
}

void report_use_after_free(const Viewpoint& now, const Access& access,
                           const Allocation& allocation) {
  if (!is_new_cause("freed " + source_line(allocation.freed_at))) return;
  report(fault(now, access,
               text({actor(now), " ", verb(access.site), " memory that has been freed"}),
               &allocation, "free it after its last use"));
}

void report_pageable_pointer(const Viewpoint& now, const Access& access) {
  if (!is_new_cause("pageable " + culprit(now, access))) return;
  report(fault(
      now, access,
      text({"a kernel ", verb(access.site), " pageable host memory, which a GPU cannot reach"}),
      nullptr,
      "copy the data to memory from hipMalloc, or allocate it with hipHostMalloc or "
      "hipMallocManaged"));
}

void report_wild_pointer(const Viewpoint& now, const Access& access) {
  report_and_exit(fault(now, access,
                        text({"a kernel ", verb(access.site), " the invalid address ",
                              static_cast<const void*>(access.address)}),
                        nullptr,
                        "check that the pointer was set, and the index that is added to it"));
}

void report_host_on_device(const Viewpoint& now, const Access& access,
                           const Allocation& allocation) {
  if (!is_new_cause("host on device " + culprit(now, access))) return;
  report(fault(now, access, text({"the host ", verb(access.site), " device memory"}), &allocation,
               allocation.is_named_variable ? "use hipMemcpyToSymbol or hipMemcpyFromSymbol"
                                            : "copy it with hipMemcpy, or use hipMallocManaged"));
}

void report_race(const Viewpoint& now, const Access& access, Stamp earlier, Relation relation,
                 const Allocation& allocation) {
  {
    HeldReports& held = held_reports();
    const std::lock_guard lock(held.mutex);
    if (std::count(held.raced.begin(), held.raced.end(), &allocation) == 0) {
      held.raced.push_back(&allocation);
    }
  }
  Report race{Severity::error, "", {describe_other(now, earlier), describe_own(now, access)}, ""};
  bool is_new = false;
  if (relation == Relation::race_with_host) {
    is_new = is_new_race_with_host(now, access, earlier, race);
  } else if (relation == Relation::race_between_streams) {
    is_new = is_new_race_between_streams(now, earlier, race);
  } else {
    is_new = is_new_race_between_threads(now, relation, allocation.kind == Allocation::Kind::shared,
                                         race);
  }
  race.details.push_back(describe_memory(access, allocation));
  if (is_new) report(race);
}

void note_uninitialised_read(const Viewpoint& now, const Access& access,
                             const Allocation& allocation) {
  if (!is_new_cause("uninitialised " + source_line(allocation.made_at))) return;
  Report read = fault(now, access, actor(now) + " reads uninitialised device memory", &allocation,
                      "fill it first with hipMemcpy, hipMemset or a kernel; check their sizes");
  HeldReports& held = held_reports();
  const std::lock_guard lock(held.mutex);
  held.uninitialised.emplace(&allocation, std::move(read));
}

void report_uninitialised_reads() {
  HeldReports& held = held_reports();
  const std::lock_guard lock(held.mutex);
  for (const auto& [allocation, read] : std::exchange(held.uninitialised, {})) {
    if (std::count(held.raced.begin(), held.raced.end(), allocation) == 0) report(read);
  }
}

}  // namespace hipsim
