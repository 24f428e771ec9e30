#pragma once

#include <string>
#include <vector>

namespace hipsim {

using Command = std::vector<std::string>;

// Runs a program, found through PATH and with no shell, and returns its exit status. With `output`,
// what it writes to stdout and stderr goes there. Throws std::system_error if it cannot start.
int run_program(const Command& command, std::string* output = nullptr);

}  // namespace hipsim
