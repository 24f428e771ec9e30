#pragma once

#include "support/process.h"

namespace hipsim::driver {

// Replaces each `@file` with the words in it, quoted as for g++.
Command expand_response_files(const Command& arguments);

}  // namespace hipsim::driver
