// Finds the user's own headers and outlines each once, for all files and threads.
#pragma once

#include <mutex>

#include "cli/jobs.hpp"
#include "meaning/outline.hpp"
#include "translate.hpp"

namespace hipify {

class Headers {
 public:
  // A header that no -I leads to is looked for among the files of the plan.
  explicit Headers(const Plan& plan);

  Included find(const HeaderName& header, const fs::path& includer, const CompilerFlags& flags);
  // What -D and -include add to every file.
  Included of_command_line(const CompilerFlags& flags);

 private:
  fs::path locate(const HeaderName& header, const fs::path& includer, const CompilerFlags& flags);
  fs::path existing(const fs::path& path);
  const Outline& outline(const std::string& key, const std::function<std::string()>& read);

  // A header with its own includes located.
  struct Node {
    std::once_flag once;
    fs::path path;
    const Outline* outline = nullptr;
    std::vector<Node*> includes;
    bool is_complete = true;
  };
  void link(Node& from, const HeaderName& header, const CompilerFlags& flags);

  struct Entry {
    std::once_flag once;
    Outline outline;
  };
  std::multimap<fs::path, fs::path> inputs_by_name_;
  std::mutex mutex_;
  std::map<std::string, Entry> outlines_;
  // By include path, then by header.
  std::map<std::vector<std::string>, std::map<std::string, Node>> nodes_;
  std::map<std::string, fs::path> real_paths_;  // empty where there is no file
};

}  // namespace hipify
