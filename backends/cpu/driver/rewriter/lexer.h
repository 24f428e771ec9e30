#pragma once

#include <string_view>
#include <vector>

#include "tokens.h"

namespace hipsim::rewriter {

struct Lexed {
  std::vector<Token> tokens;
  std::vector<std::string_view> pragmas;
};

// Takes any bytes: what is no C++ is left for the compiler to complain of.
Lexed lex(std::string_view source);

}  // namespace hipsim::rewriter
