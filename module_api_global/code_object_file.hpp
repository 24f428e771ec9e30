// Where the code object is, and whether the file is worth handing to HIP.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>

constexpr const char* kCodeObjectRemedy =
    "The build puts module_api_global.co beside the program: build again, or name the file with "
    "--module.";

// Beside the program. Neither the working directory nor argv[0] says where that is once the
// program is started through PATH or a link, so ask the system.
inline std::string default_code_object() {
  std::filesystem::path program;
#ifdef _WIN32
  char* name = nullptr;
  if (_get_pgmptr(&name) == 0) program = name;
#else
  std::error_code ignored;
  program = std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
  if (program.empty()) {
    throw std::runtime_error(
        "cannot tell where this program is: name its code object with --module");
  }
  return program.replace_filename("module_api_global.co").string();
}

// HIP's error codes for these cases differ between versions, and few of them name the cause.
inline void require_readable_file(const std::string& path) {
  const auto refuse = [&](const std::string& cause) {
    throw std::runtime_error("cannot load '" + path + "': " + cause + "\n" + kCodeObjectRemedy);
  };
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) refuse("the file does not exist");
  if (error) refuse(error.message());
  if (!std::filesystem::is_regular_file(status)) refuse("it is not a regular file");
  if (!std::ifstream(path)) refuse("the file cannot be read");
  if (std::filesystem::is_empty(path)) refuse("the file is empty");
}
