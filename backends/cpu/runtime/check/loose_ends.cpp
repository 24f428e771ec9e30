#include "runtime/check/loose_ends.h"

#include "runtime/core/allocation_table.h"
#include "runtime/report/report.h"

namespace hipsim {
namespace {

template <class Table>
void report_leaked_handles(const Table& table) {
  std::map<std::string, size_t> by_place;
  for (const auto& [handle, entry] : table.live()) ++by_place[source_line(entry.created_at)];
  std::vector<std::string> details;
  for (const auto& [place, count] : by_place) {
    details.push_back(text({count, " from ", place}));
  }
  if (details.empty()) return;
  report({Severity::warning, "a leak of " + counted(table.live().size(), table.noun()), details,
          text({"call ", table.destroyer(), " before the program ends"})});
}

void report_leaked_memory() {
  constexpr size_t most_places = 10;
  std::map<std::string, std::vector<AllocationRef>> by_place;
  size_t count = 0;
  size_t bytes = 0;
  for (const AllocationRef& allocation : allocations().live()) {
    if (allocation->is_named_variable || allocation->freed_at != nullptr) continue;
    by_place[source_line(allocation->made_at)].push_back(allocation);
    ++count;
    bytes += allocation->size;
  }
  if (count == 0) return;
  std::vector<std::string> details;
  for (const auto& [place, leaked] : by_place) {
    if (details.size() == most_places) {
      details.push_back("and from " + counted(by_place.size() - most_places, "more place"));
      break;
    }
    details.push_back("memory: " + leaked.front()->describe());
    if (leaked.size() > 1)
      details.back() += text({", and ", leaked.size() - 1, " more from there"});
  }
  report({Severity::warning,
          text({"a leak of ", counted(bytes, "byte"), " in ", counted(count, "allocation")}),
          details, "call hipFree, hipHostFree or hipHostUnregister before the program ends"});
}

}  // namespace

void report_leaks(const Runtime& state) {
  if (settings().warnings == Treatment::off) return;
  report_leaked_memory();
  report_leaked_handles(state.streams);
  report_leaked_handles(state.events);
  report_leaked_handles(state.modules);
  report_leaked_handles(state.graphs);
  report_leaked_handles(state.executable_graphs);
}

void report_unfinished_kernels(const Runtime& state) {
  for (const OperationRef& operation : state.scheduler.unfinished()) {
    if (!operation->work || operation->work->kind != Work::Kind::kernel) continue;
    report({Severity::warning,
            "the program ends with work still queued",
            {text({operation->work->name, ", launched at ", source_line(operation->work->caller)})},
            "wait for it with hipDeviceSynchronize"});
    return;
  }
}

void report_failures_not_reached(const Runtime& state) {
  for (const PlannedFailure& failure : settings().failures) {
    const auto made = state.calls_made.find(failure.call);
    const size_t calls = made == state.calls_made.end() ? 0 : made->second;
    if (calls >= failure.occurrence) continue;
    report({Severity::warning,
            text({"HIPSIM_FAIL=", failure.call, ":", failure.occurrence, " was never reached"}),
            {text({"the program made ", counted(calls, "such call")})},
            "list its calls with HIPSIM_TRACE=1"});
  }
}

}  // namespace hipsim
