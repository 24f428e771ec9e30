#include "cli/headers.hpp"

#include <algorithm>

#include "source/spelling.hpp"

namespace hipify {
namespace {

// Whether a header that was not found is likely to be the user's, and not the system's.
bool may_declare_own_names(const HeaderName& header) {
  if (find_header(header.name) != nullptr || starts_with(header.name, {"hip", "thrust/"}))
    return false;
  const std::string name = lowercase(header.name);
  return header.quoted || contains(name, "cuda") || contains(name, "gpu") ||
         ends_with(name, ".cuh");
}

}  // namespace

Headers::Headers(const Plan& plan) {
  for (const Job& job : plan.jobs)
    inputs_by_name_.emplace(job.input.filename(), fs::absolute(job.input));
}

fs::path Headers::existing(const fs::path& path) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = real_paths_.try_emplace(path.string());
  std::error_code error;
  if (is_new && fs::is_regular_file(path, error)) entry->second = real_path(path);
  return entry->second;
}

fs::path Headers::locate(const HeaderName& header, const fs::path& includer,
                         const CompilerFlags& flags) {
  if (starts_with(header.name, {"cub/", "thrust/", "hip/", "hipcub/"})) return {};
  const bool has_cuda_name = find_header(header.name) != nullptr;
  const auto look_in = [&](const fs::path& folder) {
    fs::path found = existing(folder / header.name);
    if (found.empty() || !has_cuda_name) return found;
    // A header named like CUDA's is the user's, unless the folder is part of a CUDA toolkit.
    const auto has = [&](const char* name) { return !existing(folder / name).empty(); };
    const bool is_toolkit =
        has("driver_types.h") || has("cub/cub.cuh") || has("cublas_api.h") ||
        (!header.quoted && !contains(header.name, "/") && !starts_with(header.name, "cuda"));
    return is_toolkit || found == existing(includer) ? fs::path() : found;
  };
  fs::path found = header.quoted ? look_in(includer.parent_path()) : fs::path();
  for (const std::string& folder : flags.include_folders) {
    if (found.empty()) found = look_in(folder);
  }
  if (!found.empty() || has_cuda_name) return found;

  const auto [first, last] = inputs_by_name_.equal_range(fs::path(header.name).filename());
  for (auto input = first; input != last; ++input) {
    if (!ends_with(input->second.generic_string(), "/" + header.name)) continue;
    if (!found.empty()) return {};  // two would do: no guess
    found = existing(input->second);
  }
  return found;
}

const Outline& Headers::outline(const std::string& key, const std::function<std::string()>& read) {
  std::unique_lock lock(mutex_);
  Entry& entry = outlines_[key];
  lock.unlock();
  std::call_once(entry.once, [&] {
    try {
      const std::string text = read();
      const Source source(text);
      entry.outline = outline_of(source, Blocks(source));
    } catch (const Error&) {
      // An unreadable header declares nothing. If it is an input, its own job reports it.
    }
  });
  return entry.outline;
}

Included Headers::find(const HeaderName& header, const fs::path& includer,
                       const CompilerFlags& flags) {
  Included result;
  std::vector<fs::path> pending;
  std::set<std::string> seen;
  const auto visit = [&](const HeaderName& name, const fs::path& from) {
    fs::path path = locate(name, from, flags);
    if (path.empty()) {
      result.is_complete &= !may_declare_own_names(name);
    } else if (seen.insert(path.string()).second) {
      pending.push_back(std::move(path));
    }
  };
  visit(header, includer);
  while (!pending.empty()) {
    const fs::path path = std::move(pending.back());
    pending.pop_back();
    const Outline& found = outline(path.string(), [&path] { return read_file(path); });
    result.outlines.push_back(&found);
    for (const HeaderName& name : found.includes) visit(name, path);
  }
  return result;
}

Included Headers::of_command_line(const CompilerFlags& flags) {
  std::string text;
  for (std::string definition : flags.definitions) {
    std::replace(definition.begin(), definition.end(), '\n', ' ');
    if (const std::size_t equals = definition.find('='); equals != std::string::npos)
      definition[equals] = ' ';
    text += "#define " + definition + "\n";
  }
  Included result{{&outline(text, [&text] { return text; })}, true};
  for (const std::string& path : flags.forced_includes) {
    const Included found = find({path, true, {}}, "", flags);
    result.outlines.insert(result.outlines.end(), found.outlines.begin(), found.outlines.end());
    result.is_complete &= found.is_complete;
  }
  return result;
}

}  // namespace hipify
