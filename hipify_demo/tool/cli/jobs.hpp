#pragma once

#include "cli/command_line.hpp"
#include "cli/files.hpp"

namespace hipify {

struct Job {
  fs::path input;
  fs::path output;  // empty unless -o or -o-dir is given
};

struct Plan {
  std::vector<Job> jobs;
  bool has_folder = false;
};

// Lists the files to translate. Throws UsageError, before anything is written, if an output would
// overwrite an input.
Plan plan_jobs(const CommandLine& line);

}  // namespace hipify
