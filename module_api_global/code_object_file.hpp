// Where the code object is, and what to say when the file is not what it should be.
#pragma once

#include <algorithm>
#include <array>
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

// HIP 7 gives one error code for junk and for the wrong architecture. The first bytes tell them
// apart: ELF, a bundle of ELFs, a compressed bundle, or NVIDIA's fat binary.
inline std::string if_it_does_not_load(const std::string& path) {
  constexpr std::array<const char*, 4> kKnownStarts = {"\177ELF", "__CL", "CCOB",
                                                       "\x50\xED\x55\xBA"};
  std::string start(4, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), 4);
  const bool known = std::count(kKnownStarts.begin(), kKnownStarts.end(), start) > 0;
  const char* const cause = known ? "was built for another architecture or back end, or is damaged"
                                  : "is not a code object";
  return "'" + path + "' " + cause + ".\n" + kCodeObjectRemedy;
}
