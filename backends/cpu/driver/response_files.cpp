#include "response_files.h"

#include <cctype>
#include <stdexcept>

#include "support/files.h"

namespace hipsim::driver {
namespace {

Command split_words(const std::string& text) {
  Command words;
  bool in_word = false;
  char quote = '\0';
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == '\0' && std::isspace(static_cast<unsigned char>(c)) != 0) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == '\\' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (quote == '\0' ? c == '"' || c == '\'' : c == quote) {
      quote = quote == '\0' ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  return words;
}

void expand_into(Command& result, const Command& arguments, int depth) {
  constexpr int deepest = 16;
  for (const std::string& argument : arguments) {
    if (argument.empty() || argument[0] != '@') {
      result.push_back(argument);
    } else if (depth == deepest) {
      throw std::invalid_argument(argument + " includes itself: remove the cycle");
    } else {
      expand_into(result, split_words(read_file(argument.substr(1))), depth + 1);
    }
  }
}

}  // namespace

Command expand_response_files(const Command& arguments) {
  Command result;
  expand_into(result, arguments, 0);
  return result;
}

}  // namespace hipsim::driver
