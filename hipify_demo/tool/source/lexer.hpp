#pragma once

#include "source/source.hpp"

namespace hipify {

// The tokens of `text` without its comments. `>>` comes as two tokens, since it may close two
// templates or a launch. Spellings that differ from the bytes are kept in `joined`.
std::vector<Token> lex(const std::string& text, std::deque<std::string>& joined);

}  // namespace hipify
