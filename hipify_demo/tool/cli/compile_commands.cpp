#include "cli/compile_commands.hpp"

#include <clang/Basic/Version.h>
#include <clang/Tooling/JSONCompilationDatabase.h>

#include <fstream>

namespace hipify {
namespace {

namespace tooling = clang::tooling;

// CMake hands nvcc its include folders in a file of options.
void add_options_files(const tooling::CompileCommand& command, CompilerFlags& flags) {
  const std::vector<std::string>& words = command.CommandLine;
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (words[i] != "--options-file") continue;
    std::ifstream file(words[i + 1][0] == '/' ? words[i + 1]
                                              : command.Directory + "/" + words[i + 1]);
    std::vector<std::string> options(1);
    bool in_quotes = false;
    for (char c = 0; file.get(c);) {
      if (c == '"') {
        in_quotes = !in_quotes;
      } else if (in_quotes || (c != ' ' && c != '\n' && c != '\r')) {
        options.back() += c;
      } else if (!options.back().empty()) {
        options.emplace_back();
      }
    }
    flags.add(options, command.Directory);
  }
}

}  // namespace

AddBuildFlags load_compile_commands(const std::string& path) {
  const bool is_file = path.size() > 5 && path.substr(path.size() - 5) == ".json";
  const std::string file = is_file ? path : path + "/compile_commands.json";
  std::string cause;
  auto listed = tooling::JSONCompilationDatabase::loadFromFile(
      file, cause, tooling::JSONCommandLineSyntax::AutoDetect);
  if (!listed) {
    throw UsageError("-p: cannot read '" + file + "' (" + cause +
                     "); CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  }
  const std::shared_ptr<tooling::CompilationDatabase> database =
      tooling::inferMissingCompileCommands(std::move(listed));
  return [database](const std::string& source, CompilerFlags& flags) {
    for (const tooling::CompileCommand& command : database->getCompileCommands(source)) {
      flags.add(command.CommandLine, command.Directory);
      add_options_files(command, flags);
    }
  };
}

const char* clang_version() { return CLANG_VERSION_STRING; }

}  // namespace hipify
