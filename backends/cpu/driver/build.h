#pragma once

#include "command_line.h"

namespace hipsim::driver {

// Preprocesses, rewrites, compiles and links as the goal needs. Returns the exit status.
int build(const CommandLine& line);

}  // namespace hipsim::driver
