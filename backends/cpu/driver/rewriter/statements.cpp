#include "statements.h"

namespace hipsim::rewriter {
namespace {

class StatementParser {
 public:
  explicit StatementParser(const Tokens& tokens) : tokens_(tokens) {}

  // Stops at the end of the enclosing braces, even in code that does not compile.
  Statement parse(Index begin, int depth) {
    constexpr int deepest = 256;
    Statement statement;
    Index at = begin;
    while (tokens_.is(at, "[") && tokens_.is(at + 1, "[")) at = tokens_.after(at);
    const auto read_part = [&] {
      statement.parts.push_back(parse(at, depth + 1));
      at = statement.parts.back().whole.end;
    };
    const auto read_condition = [&] {
      statement.condition = at + (tokens_.is(at + 1, "constexpr") ? 2 : 1);
      at = tokens_.closes_group(statement.condition) ? at + 1 : tokens_.after(statement.condition);
    };
    if (depth == deepest) {
      too_deep_ = true;
      at = end_of_simple(at);
    } else if (tokens_.is(at, "{") && tokens_.opens_group(at)) {
      statement.kind = Statement::Kind::compound;
      const Index close = tokens_[at++].partner;
      while (at < close) read_part();
      at = close + 1;
    } else if (tokens_.is(at, "if")) {
      statement.kind = Statement::Kind::branch;
      read_condition();
      read_part();
      if (tokens_.is(at, "else")) ++at, read_part();
    } else if (tokens_.is(at, {"for", "while", "switch"})) {
      statement.kind =
          tokens_.is(at, "switch") ? Statement::Kind::selection : Statement::Kind::loop;
      read_condition();
      read_part();
    } else if (tokens_.is(at, "do")) {
      statement.kind = Statement::Kind::loop;
      ++at, read_part();
      statement.condition = at + 1;
      at = end_of_simple(at);
    } else {
      at = end_of_simple(at);
    }
    statement.whole = {begin, at};
    return statement;
  }

  bool gave_up() const { return too_deep_; }

 private:
  // A label counts as a statement of its own.
  Index end_of_simple(Index at) const {
    const bool is_label = tokens_.is(at, "case") || tokens_.is(at + 1, ":");
    while (at < tokens_.size() && !tokens_.closes_group(at)) {
      if (tokens_.is(at, is_label ? ":" : ";")) return at + 1;
      at = tokens_.after(at);
    }
    return at;
  }

  const Tokens& tokens_;
  bool too_deep_ = false;
};

}  // namespace

std::optional<Statement> parse_statement(const Tokens& tokens, Index begin) {
  StatementParser parser(tokens);
  Statement statement = parser.parse(begin, 0);
  if (parser.gave_up()) return std::nullopt;
  return statement;
}

}  // namespace hipsim::rewriter
