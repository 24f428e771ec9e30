// Warns of code that is tied to NVIDIA's hardware: inline PTX, and warps of 32 lanes.
#include <algorithm>

#include "passes/rewrite.hpp"

namespace hipify {
namespace {

// PTX has opcodes such as `mov.u32`, where host assembly has none or starts them with the dot.
bool looks_like_ptx(std::string_view text) {
  for (const char* mark : {".u32", ".s32", ".b32", ".f32", ".u64", ".s64", ".b64", ".f64", ".b16",
                           ".f16", ".u16", ".sync", ".global", ".shared", "membar.", "cp.async"}) {
    const std::size_t at = text.find(mark);
    if (at != std::string_view::npos && at > 1 && text[at - 1] != ' ') return true;
  }
  return starts_with(text, {"\"trap;", "\"exit;", "\"brkpt;", "\"membar."});
}

void check_assembly(Rewrite& rewrite, Index i) {
  const Source& source = rewrite.source;
  Index open = i + 1;
  while (source[open].is({"volatile", "__volatile__", "__volatile", "inline", "goto"})) ++open;
  if (!source[open].is("(")) return;
  bool is_empty = true;
  bool is_ptx = false;
  for (Index j = open + 1; j < source[open].partner && !source[j].is({":", "::"});
       j = after(source, j)) {
    is_empty &= source[j].is("\"\"");
    is_ptx |= source[j].kind == Kind::string && looks_like_ptx(source[j].text);
  }
  const bool may_run_on_device =
      rewrite.blocks.at(rewrite.blocks.function_around(i)).is_device_code ||
      (source.in_macro_body(i) && rewrite.has_extension({".cu", ".cuh"}));
  if (is_ptx || (may_run_on_device && !is_empty)) {
    rewrite.warn(i, Topic::ptx,
                 "inline PTX does not assemble for AMD GPUs; rewrite it with HIP's intrinsics or "
                 "__builtin_amdgcn_*");
  }
}

// `laneId` and `WARP_SIZE`, but not `plane`.
bool has_word(std::string_view name, std::string_view word) {
  if (name.size() < word.size()) return false;
  const std::string lower = lowercase(name);
  for (std::size_t at = lower.find(word); at != std::string::npos; at = lower.find(word, at + 1)) {
    if (at == 0 || name[at - 1] == '_' || (is_upper(name[at]) && !is_upper(name[at - 1])))
      return true;
  }
  return false;
}

bool is_warp_operation(const Token& token) {
  return token.is_identifier() &&
         (starts_with(token.text,
                      {"__shfl", "__ballot", "__match_a", "__any_sync", "__all_sync"}) ||
          token.is({"__any", "__all", "__activemask", "__syncwarp", "warpSize"}) ||
          (starts_with(token.text, "__reduce_") && ends_with(token.text, "_sync")));
}

std::string digits_of(const Token& number) {
  std::string digits = lowercase(number.text);
  digits.erase(digits.find_last_not_of("ul") + 1);
  return digits;
}

// Where a warp operation stands: its function, its macro, or the file.
Index region_of(const Rewrite& rewrite, Index i) {
  const Directive* directive = rewrite.source.directive_of(i);
  return directive != nullptr ? directive->hash : rewrite.blocks.function_around(i);
}

// Whether the statement around i speaks of warps or lanes.
bool mentions(const Source& source, Index i, std::initializer_list<std::string_view> words) {
  const auto is_inside = [&source](Index j) {
    return source[j].kind != Kind::end && !source[j].is({";", "{", "}"});
  };
  Range statement{i, i};
  while (i - statement.begin < 16 && is_inside(statement.begin - 1)) --statement.begin;
  while (statement.end - i < 16 && is_inside(statement.end)) ++statement.end;
  const auto has_any = [&](const Token& token) {
    return token.is_identifier() &&
           std::any_of(words.begin(), words.end(),
                       [&](std::string_view word) { return has_word(token.text, word); });
  };
  if (source.in_macro_body(i) && has_any(source[source.directive_of(i)->hash + 2])) return true;
  for (Index j = statement.begin; j < statement.end; ++j) {
    if (has_any(source[j])) return true;
  }
  return false;
}

void check_number(Rewrite& rewrite, Index i, const std::set<Index>& warp_regions) {
  const Source& source = rewrite.source;
  const std::string digits = digits_of(source[i]);
  const bool is_shift =
      digits == "5" && (source[i - 1].is("<<") || (source[i - 1].is(">") && source[i - 2].is(">")));
  const bool is_width =
      digits == "32" || digits == "31" || digits == "0x1f" || digits == "0x20" || is_shift;
  const bool starts_halving =
      digits == "16" && source[i - 1].is("=") && source[source[i].parent - 1].is("for");
  const bool is_mask = digits == "0xffffffff";
  if (!is_width && !starts_halving && !is_mask) return;
  // A tile of 32 threads, and CUB's logical warp of 32, are right at either width.
  if (source[i - 1].is({"<", ","}) && source[i + 1].is(">")) return;
  if (source[source[i].parent - 1].is("tiled_partition")) return;

  if (is_mask) {
    // As a call's first argument it is reported with the call.
    if (!warp_regions.empty() && !is_warp_operation(source[i - 2]) &&
        mentions(source, i, {"mask", "warp", "lane"})) {
      rewrite.warn(i, Topic::warp_width,
                   "this mask covers 32 lanes, but an AMD warp has 32 or 64; use a 64-bit mask");
    }
  } else if (warp_regions.count(region_of(rewrite, i)) != 0 ||
             (is_width && mentions(source, i, {"warp", "lane"}))) {
    rewrite.warn(i, Topic::warp_width,
                 quote(source[i].text) +
                     " seems to assume a warp of 32 lanes, but an AMD warp has 32 or 64; derive it "
                     "from warpSize");
  }
}

}  // namespace

void warn_about_hardware(Rewrite& rewrite) {
  const Source& source = rewrite.source;
  std::set<Index> warp_regions;
  for (Index i = 0; i < source.size(); ++i) {
    if (!source.is_program_text(i)) continue;
    if (source[i].is({"asm", "__asm", "__asm__"})) check_assembly(rewrite, i);
    if (is_warp_operation(source[i]) && !rewrite.own().is_own(i))
      warp_regions.insert(region_of(rewrite, i));
  }
  warp_regions.erase(kNone);
  if (!rewrite.is_cuda() && warp_regions.empty()) return;
  for (Index i = 0; i < source.size(); ++i) {
    if (source[i].kind == Kind::number && source.is_program_text(i))
      check_number(rewrite, i, warp_regions);
  }
}

}  // namespace hipify
