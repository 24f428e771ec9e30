// Reading and writing that never loses text. Each function throws Error when it fails.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hipify {

namespace fs = std::filesystem;

// The absolute path without links or dots; the file need not exist.
fs::path real_path(const fs::path& path);

// "-" is standard input. Reads no further than just past the size limit.
std::string read_file(const fs::path& path);
void write_standard_output(std::string_view text);

// Replaces the file in one step. It keeps its mode; a new one takes that of `like`.
void write_file(const fs::path& path, std::string_view text, const fs::path& like);

// Saves `original` as PATH.prehip, or PATH.prehip.N if that holds something else, then replaces
// the file. Returns the copy's path.
fs::path replace_with_backup(const fs::path& path, std::string_view original,
                             std::string_view text);

}  // namespace hipify
