#pragma once

#include <functional>

#include "cli/command_line.hpp"

namespace hipify {

// Adds the flags that a build gives a file. A header gets those of the most similar source.
using AddBuildFlags = std::function<void(const std::string& absolute_path, CompilerFlags& flags)>;

// `path` is compile_commands.json or its folder. Throws UsageError if it cannot be read.
AddBuildFlags load_compile_commands(const std::string& path);

const char* clang_version();

}  // namespace hipify
