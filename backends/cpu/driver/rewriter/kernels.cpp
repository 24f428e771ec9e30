// A kernel's body becomes a lambda that its function queues; see hipsim/kernel.h.
#include "passes.h"

namespace hipsim::rewriter {
namespace {

Range without_default(const Tokens& tokens, Range parameter) {
  return {parameter.begin, tokens.find(parameter, "=")};
}

std::string function_type(const Tokens& tokens, const Function& kernel) {
  const Range parameters = tokens.inside(kernel.parameters);
  if (tokens.contains(parameters, {"auto"})) return "void()";  // Has no type that can be written.
  std::string list;
  for (const Range parameter : tokens.split_at_commas(parameters)) {
    list += (list.empty() ? "" : ", ") + tokens.spell(without_default(tokens, parameter));
  }
  return "void(" + list + ")";
}

Index template_parameter_name(const Tokens& tokens, Range parameter) {
  const Index open = tokens.find(parameter, "(");
  const bool is_function_pointer = open != parameter.end && tokens.is(open + 1, {"*", "&"});
  const Index last = is_function_pointer ? tokens[open].partner - 1 : parameter.end - 1;
  const bool follows_type = last > parameter.begin && !tokens.is(last - 1, "::") &&
                            !(tokens.is(last - 1, "const") && last - 1 == parameter.begin);
  return follows_type && tokens.is_name(last) ? last : none;
}

// Like "<T, N>": the parameters up to the first without a name, which must have a default.
std::string own_template_arguments(const Tokens& tokens, const Function& kernel) {
  const Index open = tokens.find({kernel.whole.begin, kernel.name.begin}, "template") + 1;
  if (!tokens.is(open, "<") || tokens.is(kernel.name.end - 1, ">")) return "";
  std::string list;
  for (const Range parameter : tokens.split_at_commas({open + 1, tokens.closing_angle(open)})) {
    const Index name = template_parameter_name(tokens, without_default(tokens, parameter));
    if (name == none) break;
    list.append(list.empty() ? "" : ", ").append(tokens[name].text);
    if (tokens.is(name - 1, "...")) return "<" + list + "...>";
  }
  return "<" + list + ">";
}

std::string own_name(const Tokens& tokens, const Function& kernel) {
  const bool hidden_by_parameter =
      kernel.name.begin == kernel.identifier &&
      tokens.contains(tokens.inside(kernel.parameters), {tokens[kernel.identifier].text});
  return (hidden_by_parameter ? namespace_prefix(tokens, kernel.identifier) : "") +
         tokens.spell(kernel.name) + own_template_arguments(tokens, kernel);
}

std::string launch_bounds(const Tokens& tokens, const Function& kernel) {
  const Index at = tokens.find({kernel.whole.begin, kernel.body}, "__launch_bounds__");
  return at == kernel.body ? "" : tokens.spell(tokens.inside(at + 1));
}

void rewrite_kernel(const Tokens& tokens, const Function& kernel, Edits& edits) {
  const std::string quoted_name = '"' + std::string(tokens[kernel.identifier].text) + '"';
  const std::string picked = "hipsim_pick(" + own_name(tokens, kernel) + ")";
  edits.wrap({kernel.body, kernel.whole.end},
             "{ struct hipsim_kernel { static ::hipsim::KernelInfo describe() { "
             "return ::hipsim::Signature<" +
                 function_type(tokens, kernel) + ">::template describe<hipsim_kernel>(" +
                 quoted_name + ", ::hipsim::launch_bound(" + launch_bounds(tokens, kernel) +
                 "), [](auto hipsim_pick) -> decltype(" + picked + ") { return " + picked +
                 "; }); } }; ::hipsim::queue<hipsim_kernel>("
                 "new (::hipsim::ArgumentStorage{}) auto([=]() mutable -> void ",
             ")); }");
  for (Index at = kernel.body; at < kernel.whole.end; ++at) {
    if (tokens.is(at, {"__func__", "__FUNCTION__"})) edits.replace(at, quoted_name);
  }
}

}  // namespace

void rewrite_kernels(const Tokens& tokens, const Declarations& declarations, Edits& edits) {
  for (const Function& function : declarations.functions) {
    if (function.is_kernel) rewrite_kernel(tokens, function, edits);
  }
}

}  // namespace hipsim::rewriter
