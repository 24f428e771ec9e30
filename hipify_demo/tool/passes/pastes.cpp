// Names that macros put together with ##. `cuda##name` becomes `hip##name` if every use in the
// file agrees; each use whose pasted name still comes out wrong gets a warning.
#include <algorithm>

#include "passes/rewrite.hpp"

namespace hipify {
namespace {

using Operands = std::vector<std::string>;

// `CUBLAS_OP_` gives `HIPBLAS_OP_`. Empty for a prefix that is not CUDA's.
std::string hip_prefix(std::string_view prefix) {
  static constexpr std::string_view kPairs[][2] = {
      {"cuda", "hip"}, {"CUDA_", "HIP_"}, {"nvrtc", "hiprtc"}, {"NVRTC", "HIPRTC"}};
  for (const auto& [cuda, hip] : kPairs) {
    if (starts_with(prefix, cuda)) return std::string(hip).append(prefix.substr(cuda.size()));
  }
  if (prefix == "cu" ||
      starts_with(prefix, {"cublas", "curand", "cufft", "cusparse", "cusolver"}) ||
      looks_like_cuda(prefix)) {
    return (prefix[0] == 'c' ? "hip" : "HIP") + std::string(prefix.substr(2));
  }
  if (starts_with(prefix, {"CU_", "CUBLAS", "CURAND", "CUFFT", "CUSPARSE", "CUSOLVER"})) {
    return "HIP" + std::string(prefix.substr(2));
  }
  return "";
}

bool is_parameter(const Macro& macro, std::string_view word) {
  return std::find(macro.parameters.begin(), macro.parameters.end(), word) !=
         macro.parameters.end();
}

struct Pasted {
  std::string name;
  bool is_known = true;  // false if it depends on the parameters of yet another macro
};

Pasted paste(const Rewrite& rewrite, const Macro& macro, const Operands& operands, Index use) {
  const Source& source = rewrite.source;
  const auto arguments = call_arguments(source, use).value_or(std::vector<Range>{});
  Pasted pasted;
  for (const std::string& operand : operands) {
    const std::size_t position =
        std::find(macro.parameters.begin(), macro.parameters.end(), operand) -
        macro.parameters.begin();
    if (position == macro.parameters.size()) {
      pasted.name += operand;
    } else if (position >= arguments.size()) {
      pasted.is_known = false;
    } else if (const Range argument = arguments[position]; argument.size() > 0) {
      pasted.name += source[argument.begin].text;
      pasted.is_known &= !(source.in_macro_body(use) && rewrite.own().is_own(argument.begin));
    }
  }
  return pasted;
}

bool follows_prefix(const Name& name, const std::string& prefix) {
  const std::string hip = hip_prefix(prefix);
  return !hip.empty() && name.hip == hip + std::string(name.cuda.substr(prefix.size())) &&
         name.note.empty() && !has_mended_calls(name.cuda);
}

// An argument that is pasted is a piece of a name, and must not be renamed by itself.
void keep_pasted_arguments(Rewrite& rewrite, const Macro& macro, const Operands& operands,
                           Index use) {
  const auto arguments = call_arguments(rewrite.source, use).value_or(std::vector<Range>{});
  for (std::size_t n = 0; n < arguments.size() && n < macro.parameters.size(); ++n) {
    const Name* name = arguments[n].size() == 1 ? rewrite.cuda_name(arguments[n].begin) : nullptr;
    if (name == nullptr || !name->changes() ||
        std::find(operands.begin(), operands.end(), macro.parameters[n]) == operands.end()) {
      continue;
    }
    rewrite.settle(arguments[n].begin);
    rewrite.warn(arguments[n].begin, Topic::unclear,
                 quote(name->cuda) + " is pasted into another name, so it stays; where the macro " +
                     "also uses it whole, it must be " + quote(name->hip));
  }
}

// Renames the prefix of the paste at i in a macro's body, or warns. Returns whether it renamed.
bool translate_definition(Rewrite& rewrite, const Macro& macro, const Operands& operands, Index i,
                          const std::vector<Index>& uses) {
  const std::string& prefix = operands[0];
  bool all_follow = !uses.empty();
  bool all_own = !uses.empty();
  for (const Index use : uses) {
    const Pasted pasted = paste(rewrite, macro, operands, use);
    const Name* name = rewrite.own().is_declared(pasted.name) ? nullptr : find_name(pasted.name);
    all_follow &= pasted.is_known && name != nullptr && follows_prefix(*name, prefix);
    all_own &= pasted.is_known && name == nullptr;
  }
  if (all_follow) {
    rewrite.rename(i, hip_prefix(prefix), "macros");
  } else if (!all_own) {
    rewrite.warn(i, Topic::unclear,
                 "names pasted from " + quote(prefix) + " are not all known to start with " +
                     quote(hip_prefix(prefix)) + " in HIP; check each use, or spell the names out");
  }
  return all_follow;
}

}  // namespace

void translate_pastes(Rewrite& rewrite) {
  const Source& source = rewrite.source;
  std::map<std::string_view, std::vector<Index>> uses;
  for (Index i = 0; i < source.size(); ++i) {
    if (!source[i].is_identifier() || (source[i].directive != kNone && !source.in_macro_body(i)))
      continue;
    const Macro* macro = rewrite.own().find_macro(source[i].text);
    if (macro != nullptr && !macro->pastes.empty()) uses[source[i].text].push_back(i);
  }

  std::set<std::pair<std::string_view, std::string>> defined_here, renamed;  // macro and prefix
  for (const Directive& directive : source.directives()) {
    if (directive.body == kNone) continue;
    const std::string_view name = source[directive.hash + 2].text;
    const Macro macro = macro_at(source, directive);
    auto operands = macro.pastes.begin();
    for (Index i = directive.body; i < directive.end && operands != macro.pastes.end(); ++i) {
      if (!source[i].is(operands->front()) || !source[i + 1].is("##")) continue;
      const std::string& prefix = operands->front();
      defined_here.emplace(name, prefix);
      if (!is_parameter(macro, prefix) && !hip_prefix(prefix).empty() &&
          !rewrite.own().is_member_access(i) &&
          translate_definition(rewrite, macro, *operands, i, uses[name])) {
        renamed.emplace(name, prefix);
      }
      i += 2 * static_cast<Index>(operands++->size()) - 2;
    }
  }

  for (const auto& [macro_name, places] : uses) {
    const Macro* macro = rewrite.own().find_macro(macro_name);
    for (const Index use : places) {
      for (const Operands& operands : macro->pastes) {
        keep_pasted_arguments(rewrite, *macro, operands, use);
        const Pasted pasted = paste(rewrite, *macro, operands, use);
        const Name* name =
            rewrite.own().is_declared(pasted.name) ? nullptr : find_name(pasted.name);
        const std::pair key(macro_name, operands[0]);
        if (name == nullptr || name->hip == name->cuda || renamed.count(key) != 0) continue;
        // The header that defines the macro answers for its prefix.
        if (defined_here.count(key) == 0 && !is_parameter(*macro, operands[0]) &&
            follows_prefix(*name, operands[0])) {
          continue;
        }
        rewrite.warn(use, Topic::unclear,
                     quote(macro_name) + " pastes " + quote(name->cuda) + " here, " +
                         (name->exists() ? "which must become " + quote(name->hip)
                                         : "which has no HIP twin; rewrite this part"));
      }
    }
  }
}

}  // namespace hipify
