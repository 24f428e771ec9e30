#include "meaning/own_names.hpp"

#include <algorithm>
#include <unordered_set>

#include "meaning/declarations.hpp"

namespace hipify {

OwnNames::OwnNames(const Source& source, const Blocks& blocks, std::vector<const Outline*> outlines)
    : source_(source), blocks_(blocks), outlines_(std::move(outlines)), own_(source.size()) {
  for (const Outline* outline : outlines_) {
    for (const auto& [name, macro] : outline->macros) macros_.emplace(name, &macro);
    for (const auto& [name, member] : outline->members) {
      members_[name][member.owner].emplace(member.arity.least, member.arity.most);
    }
    for (const auto& [owner, seen] : outline->sees) sees_[owner].insert(seen.begin(), seen.end());
  }
  mark_macros();
  mark_locals();
  for (Index i = 0; i < source.size(); ++i) {
    if (!own_[i] && source[i].is_identifier() && could_be_mistaken(source[i].text))
      own_[i] = decide(i);
  }
}

// A macro is the user's from its #define to its #undef, but not inside its own body, where the
// name means the function that it wraps. A macro's parameters are the user's in its body.
void OwnNames::mark_macros() {
  std::unordered_set<std::string_view> defined;
  for (std::size_t header = 1; header < outlines_.size(); ++header) {
    for (const auto& [name, macro] : outlines_[header]->macros) {
      if (macro.is_own) defined.insert(name);
    }
  }
  const auto is_own_macro = [this](std::string_view name) {
    const Macro* macro = find_macro(name);
    return macro != nullptr && macro->is_own;
  };
  Index code = 0;
  const auto mark_code_before = [&](std::size_t offset) {
    for (; source_[code].kind != Kind::end && source_[code].offset < offset; ++code) {
      own_[code] = !defined.empty() && defined.count(source_[code].text) != 0;
    }
  };
  for (const Directive& directive : source_.directives()) {
    mark_code_before(source_[directive.hash].offset);
    const std::string_view name = source_[directive.hash + 2].text;
    const std::vector<std::string> listed = macro_parameters(source_, directive);
    const std::unordered_set<std::string_view> parameters(listed.begin(), listed.end());
    for (Index i = directive.hash + 2; i < directive.end; ++i) {
      const bool in_own_body = source_.in_macro_body(i) && source_[i].is(name);
      own_[i] = parameters.count(source_[i].text) != 0 ||
                (!in_own_body && source_[i].is_identifier() && is_own_macro(source_[i].text));
    }
    if (is_porting_macro(source_, directive)) own_[directive.hash + 2] = true;
    if (directive.body != kNone && is_own_macro(name)) defined.insert(name);
    if (directive.name == "undef") defined.erase(name);
  }
  mark_code_before(source_.text().size());
}

void OwnNames::mark_locals() {
  for (Index i = 0; i < source_.size(); ++i) {
    const Token& token = source_[i];
    if (token.directive != kNone && !source_.in_macro_body(i)) continue;
    Index end = kNone;
    if (token.is("using") && !blocks_.holds_declarations(blocks_.scope_of(i))) {
      const Index last = construct_end(source_, i) - 1;
      if (source_[i + 1].is("namespace")) {
        used_namespaces_[token.parent].insert(source_[last].text);
      } else if (is_qualified(last) && name_start(source_, last) == i + 1) {
        i = last;
        end = source_[token.parent].partner;
      }
    } else if (token.is_identifier() && could_be_mistaken(token.text)) {
      if (const auto declaration = declaration_at(source_, blocks_, i))
        end = declaration->local_end;
    }
    if (end == kNone) continue;
    std::vector<Range>& ranges = locals_[source_[i].text];
    if (ranges.empty() || ranges.back().end <= i) ranges.push_back({i, end + 1});
  }
}

bool OwnNames::is_member_access(Index i) const {
  if (source_[source_[i].parent - 1].is("offsetof") && source_[i - 1].is(",")) return true;
  if (!source_[i - 1].is({".", "->"})) return false;
  const Name* cuda = find_name(source_[i].text);
  const bool is_result_type = source_[i - 1].is("->") && cuda != nullptr && cuda->kind == "type" &&
                              source_[i - 2].is({")", "]", "const", "noexcept", "mutable", "&"}) &&
                              members_.count(source_[i].text) == 0;
  return !is_result_type;
}

// `a::name`, but not `TRACE ::name` or `x > ::name`.
bool OwnNames::is_qualified(Index i) const {
  const Token& qualifier = source_[i - 2];
  if (!source_[i - 1].is("::") || !(qualifier.is_identifier() || qualifier.is(">"))) return false;
  return qualifier.end() == source_[i - 1].offset || source_[i - 1].end() != source_[i].offset;
}

// Adds the bases, used namespaces and alias targets of `owners`, and theirs in turn.
std::vector<std::string_view> OwnNames::reached_from(std::vector<std::string_view> owners) const {
  for (std::size_t next = 0; next < owners.size(); ++next) {
    const auto found = sees_.find(owners[next]);
    if (found == sees_.end()) continue;
    for (const std::string_view seen : found->second) {
      if (owners.size() >= kLookDistance) return owners;
      if (std::find(owners.begin(), owners.end(), seen) == owners.end()) owners.push_back(seen);
    }
  }
  return owners;
}

bool OwnNames::leads_to(std::string_view name, std::string_view target) const {
  const std::vector<std::string_view> reached = reached_from({name});
  return std::find(reached.begin(), reached.end(), target) != reached.end();
}

bool OwnNames::is_visible_member(Index i, std::string_view name, bool file_scope_only) const {
  const auto found = members_.find(name);
  if (found == members_.end()) return false;
  const auto& by_owner = found->second;
  if (!file_scope_only) {
    std::vector<std::string_view> owners = blocks_.owners_around(i);
    for (Index open = source_[i].parent; open != kNone; open = source_[open].parent) {
      const auto used = used_namespaces_.find(open);
      if (used != used_namespaces_.end())
        owners.insert(owners.end(), used->second.begin(), used->second.end());
    }
    for (const std::string_view owner : reached_from(std::move(owners))) {
      if (!owner.empty() && by_owner.count(owner) != 0) return true;
    }
  }

  // A function at file scope does not hide CUDA's but overloads it: the arguments decide.
  const Name* cuda = find_name(name);
  const auto arguments = call_arguments(source_, i);
  const int count = arguments ? static_cast<int>(arguments->size()) : 0;
  const bool may_be_cudas = arguments && cuda != nullptr && cuda->cuda_arity.allows(count) &&
                            !declaration_at(source_, blocks_, i);
  for (const std::string_view owner : reached_from({""})) {
    const auto overloads = by_owner.find(owner);
    if (overloads == by_owner.end()) continue;
    for (const auto& [least, most] : overloads->second) {
      const Arity arity{least, most};
      if (!may_be_cudas || !arity.is_known() || arity.allows(count)) return true;
    }
  }
  return false;
}

bool OwnNames::would_capture(Index i, std::string_view name) const {
  const bool file_scope_only = source_[i - 1].is("::");
  if (const auto found = locals_.find(name); found != locals_.end() && !file_scope_only) {
    const auto range = std::upper_bound(found->second.begin(), found->second.end(), i,
                                        [](Index at, Range range) { return at < range.end; });
    if (range != found->second.end() && range->begin <= i) return true;
  }
  return is_visible_member(i, name, file_scope_only);
}

bool OwnNames::decide(Index i) const {
  const std::string_view name = source_[i].text;
  const bool is_label =
      source_[i - 1].is("goto") || (source_[i + 1].is(":") && source_[i - 1].is({";", "{", "}"}));
  if (is_label || is_member_access(i)) return true;
  if (is_qualified(i)) {
    const Name* qualifier = find_name(source_[i - 2].text);  // cudaError_t::cudaSuccess
    if (qualifier != nullptr && qualifier->changes() && !own_[i - 2]) return false;
    const auto reexports = [name](const Outline* outline) {
      return outline->reexported.count(name);
    };
    return members_.count(name) != 0 || std::none_of(outlines_.begin(), outlines_.end(), reexports);
  }
  return would_capture(i, name);
}

bool OwnNames::is_declared(std::string_view name) const {
  return members_.count(name) != 0 || locals_.count(name) != 0 || find_macro(name) != nullptr;
}

const Macro* OwnNames::find_macro(std::string_view name) const {
  const auto found = macros_.find(name);
  return found == macros_.end() ? nullptr : found->second;
}

}  // namespace hipify
