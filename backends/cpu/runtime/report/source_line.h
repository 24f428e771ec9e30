#pragma once

#include <string>

namespace hipsim {

// A return address in the user's code.
using Caller = const void*;

#define HIPSIM_CALLER() __builtin_return_address(0)

// "file:line" by way of addr2line, or the binary and an offset where that fails.
std::string source_line(Caller caller);

// Like source_line, but empty unless the place is in the user's own source.
std::string user_source_line(Caller caller);

// A path as short as it can be from the working directory.
std::string short_path(const std::string& path);

}  // namespace hipsim
