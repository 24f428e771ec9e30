// The commands that hipsim-cc gives the host's compiler, without their files.
#pragma once

#include <filesystem>

#include "command_line.h"

namespace hipsim::driver {

class HostCompiler {
 public:
  explicit HostCompiler(const CommandLine& line);

  const std::string& program() const { return program_; }
  Command preprocess_hip() const;
  Command compile_rewritten() const;
  Command compile_other(const Input& input) const;
  Command link() const;
  // Goes after the files, on a link line.
  Command runtime_library() const;

 private:
  Command with_code_flags() const;

  const CommandLine& line_;
  std::string program_;
  bool is_clang_;
  std::filesystem::path prefix_;
};

inline Command& operator+=(Command& command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

}  // namespace hipsim::driver
