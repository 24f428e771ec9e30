// Marks branches, waiting loops and volatile stores in device code; see hipsim/control_flow.h.
#include <algorithm>
#include <set>

#include "passes.h"
#include "statements.h"

namespace hipsim::rewriter {
namespace {

using Names = std::set<std::string_view>;

bool mentions(const Tokens& tokens, Range range, const Names& names) {
  for (Index at = range.begin; at < range.end; ++at) {
    if (tokens.is_word(at) && names.count(tokens[at].text) != 0) return true;
  }
  return false;
}

// The warp operations that act on whichever lanes are active, and the functions that reach one.
Names convergent_names(const Tokens& tokens, const std::vector<Function>& functions) {
  Names names = {"__shfl",      "__shfl_up",   "__shfl_down",      "__shfl_xor",   "__ballot",
                 "__any",       "__all",       "__ballot64",       "__activemask", "__syncwarp",
                 "__match_any", "__match_all", "coalesced_threads"};
  for (size_t known = 0; known != names.size();) {
    known = names.size();
    for (const Function& function : functions) {
      if (function.identifier != none && !function.is_kernel &&
          mentions(tokens, {function.body, function.whole.end}, names)) {
        names.insert(tokens[function.identifier].text);
      }
    }
  }
  return names;
}

// The names that are declared volatile, or given a value that is cast to volatile.
Names volatile_names(const Tokens& tokens, Range range, bool outside_functions_only = false) {
  Names names;
  for (Index word = range.begin; word < range.end; ++word) {
    if (!tokens.is(word, "volatile") || tokens[word].in_system_header) continue;
    const Index bracket = tokens[word].enclosing;
    const bool in_brackets = tokens.is(bracket, "(");
    if (outside_functions_only && (in_brackets || scope_of(tokens, word) == Scope::block)) continue;
    const Index cast = in_brackets ? bracket : word - 2;  // Or `static_cast<volatile`.
    if (tokens.is(cast - 1, "=")) names.insert(tokens[cast - 2].text);
    for (Index at = word; at < range.end && !tokens.closes_group(at); ++at) {
      while (at < range.end && !tokens.is(at + 1, {"=", ";", ",", "(", ")", "[", "{", ">"})) ++at;
      if (tokens.is_name(at)) names.insert(tokens[at].text);
      while (at < range.end && !tokens.is(at, {",", ";"}) && !tokens.closes_group(at)) {
        at = tokens.after(at);
      }
      if (in_brackets || !tokens.is(at, ",")) break;
    }
  }
  return names;
}

class ControlFlowRewriter {
 public:
  ControlFlowRewriter(const Tokens& tokens, const Declarations& declarations, Edits& edits)
      : tokens_(tokens),
        edits_(edits),
        convergent_(convergent_names(tokens, declarations.functions)),
        all_volatile_(volatile_names(tokens, {0, tokens.size()})),
        global_volatile_(volatile_names(tokens, {0, tokens.size()}, true)) {}

  void rewrite(const Function& function) {
    // A jump may not pass a region's start, and a constant expression may not call the runtime.
    if (tokens_.contains(function.whole, {"goto", "try"}) ||
        tokens_.contains({function.whole.begin, function.body}, {"constexpr", "consteval"})) {
      return;
    }
    own_volatile_ = volatile_names(tokens_, function.whole);
    own_volatile_.insert(global_volatile_.begin(), global_volatile_.end());
    rewrite_body(function.body);
  }

 private:
  bool uses_volatile(Range range) const {
    for (Index at = range.begin; at < range.end; ++at) {
      // Not `asm volatile`.
      if (tokens_.is(at, "volatile") && !tokens_.is(at + 1, "(")) return true;
    }
    return mentions(tokens_, range, own_volatile_);
  }

  bool is_convergent(Range range) const {
    return mentions(tokens_, range, convergent_) || uses_volatile(range);
  }

  std::string new_region(const char* arguments = "") {
    return " ::hipsim::Region hipsim_region_" + std::to_string(++regions_) + arguments + "; ";
  }

  void rewrite_body(Index open) {
    const std::optional<Statement> body = parse_statement(tokens_, open);
    if (!body) return;
    visit(*body);
    // Its own region tells a lane that is still here from one that has returned early.
    if (tokens_.contains(body->whole, {"if", "for", "while", "switch"}) &&
        is_convergent(body->whole)) {
      edits_.insert_after(open, new_region());
    }
  }

  // A jump to a label may not pass a declaration, so all cases share the latest region.
  void mark_cases(const Statement& selection) {
    edits_.insert_before(selection.whole.begin, new_region());
    const std::vector<Statement>& parts = selection.parts.front().parts;
    const auto is_label = [&](size_t at) { return tokens_.is(parts[at].whole.end - 1, ":"); };
    for (size_t at = 1; at < parts.size(); ++at) {
      if (!is_label(at - 1) || is_label(at)) continue;
      edits_.insert_after(parts[at - 1].whole.end - 1,
                          " hipsim_region_" + std::to_string(regions_) + ".enter_case(" +
                              std::to_string(at) + ");");
    }
  }

  bool may_wait(const Statement& loop) const {
    const Range condition = tokens_.inside(loop.condition);
    const bool counts =
        tokens_.is(loop.condition - 1, "for") && !tokens_.is(condition.end - 1, ";");
    const Range body = loop.parts.front().whole;
    if (!counts && (tokens_.is(body.begin, ";") || tokens_.is(body.begin + 1, "}"))) return true;
    const Range watched = counts ? condition : loop.whole;
    for (Index at = watched.begin; at < watched.end; ++at) {
      const std::string_view word = tokens_[at].text;
      if (word == "volatile" || word.find("tomic") != std::string_view::npos ||
          word.substr(0, 13) == "__threadfence" || all_volatile_.count(word) != 0) {
        return true;
      }
    }
    return false;
  }

  void visit(const Statement& statement) {
    using Kind = Statement::Kind;
    if (statement.kind == Kind::simple) return visit_simple(statement.whole);
    const bool marked = statement.kind != Kind::compound && is_convergent(statement.whole);
    if (marked && stores_volatile(statement)) edits_.wrap(statement.whole, "{ ", step_and_close);
    if (marked) edits_.wrap(statement.whole, "{" + new_region(), " }");
    if (marked && statement.kind == Kind::selection) mark_cases(statement);
    for (const Statement& part : statement.parts) {
      std::string opening;
      if (marked && statement.kind != Kind::selection) {
        opening = new_region(&part == &statement.parts.front() ? "" : "(1)");
      }
      if (statement.kind == Kind::loop && may_wait(statement)) opening += " ::hipsim::poll(); ";
      if (!opening.empty()) edits_.wrap(part.whole, "{" + opening, " }");
      visit(part);
    }
  }

  void visit_simple(Range statement) {
    keep_store_in_lockstep(statement);
    for (Index at = statement.begin; at < statement.end; ++at) {
      const Index body = lambda_body(tokens_, at);
      if (body == none || body >= statement.end) continue;
      if (tokens_.is(at - 1, "=") && is_convergent(tokens_.inside(body))) {
        convergent_.insert(tokens_[at - 2].text);
      }
      rewrite_body(body);
      at = tokens_[body].partner;
    }
  }

  // The value in `target = value;` or `target += value;`, if the target is volatile.
  std::optional<Range> stored_to_volatile(Range statement) const {
    Index assignment = statement.begin;
    while (assignment < statement.end &&
           !tokens_.is(assignment, {"=", "+=", "-=", "*=", "/=", "&=", "|=", "^="})) {
      assignment = tokens_.after(assignment);
    }
    const Range value{assignment + 1, statement.end - 1};
    // A declaration begins with a type, which is no volatile name.
    const Index first = statement.begin + (tokens_.is(statement.begin, "*") ? 1 : 0);
    const Range root{first, tokens_.is(first + 1, {".", "->"})
                                ? tokens_.find({first, assignment}, "[")
                            : tokens_.is(first, {"static_cast", "reinterpret_cast", "const_cast"})
                                ? assignment
                                : tokens_.after(first)};
    if (value.begin >= value.end || tokens_.is(first, "volatile") || !uses_volatile(root) ||
        tokens_.is(assignment - 1, {"<", ">"}) || tokens_.find(value, ",") != value.end) {
      return std::nullopt;
    }
    return value;
  }

  bool stores_volatile(const Statement& statement) const {
    if (statement.kind == Statement::Kind::simple)
      return stored_to_volatile(statement.whole).has_value();
    return std::any_of(statement.parts.begin(), statement.parts.end(),
                       [this](const Statement& part) { return stores_volatile(part); });
  }

  void keep_store_in_lockstep(Range statement) {
    const std::optional<Range> value = stored_to_volatile(statement);
    if (!value) return;
    edits_.wrap(statement, "{ ", step_and_close);
    // These take their type from the target, and read nothing.
    if (tokens_.is(value->begin, "{") ||
        (value->begin + 1 == value->end && tokens_.is(value->begin, {"0", "__null"}))) {
      edits_.insert_before(statement.begin, "::hipsim::keep_in_step(); ");
    } else {
      edits_.wrap(*value, "::hipsim::in_lockstep(", ")");
    }
  }

  static constexpr const char* step_and_close = " ::hipsim::keep_in_step(); }";

  const Tokens& tokens_;
  Edits& edits_;
  Names convergent_;
  Names all_volatile_;
  Names global_volatile_;
  Names own_volatile_;
  int regions_ = 0;
};

}  // namespace

void rewrite_control_flow(const Tokens& tokens, const Declarations& declarations, Edits& edits) {
  ControlFlowRewriter rewriter(tokens, declarations, edits);
  Index done_up_to = 0;
  for (const Function& function : declarations.functions) {
    if (function.body < done_up_to) continue;  // Handled with the function around it.
    rewriter.rewrite(function);
    done_up_to = function.whole.end;
  }
}

}  // namespace hipsim::rewriter
