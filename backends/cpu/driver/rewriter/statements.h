// A function's body as a tree of statements.
#pragma once

#include <optional>
#include <vector>

#include "tokens.h"

namespace hipsim::rewriter {

struct Statement {
  enum class Kind { simple, compound, branch, loop, selection };

  Kind kind = Kind::simple;
  Range whole;
  Index condition = none;  // Its opening bracket.
  std::vector<Statement> parts;
};

// Nothing, if the statements nest more than 256 deep.
std::optional<Statement> parse_statement(const Tokens& tokens, Index begin);

}  // namespace hipsim::rewriter
