#include "runtime/check/access/stamp.h"

#include <array>
#include <map>

namespace hipsim {
namespace {

// The first four are one for each manner, for when the table is full.
std::array<CodeSite, stamp::site_mask + 1> code_sites = {{{nullptr, Manner::plain},
                                                          {nullptr, Manner::through_volatile},
                                                          {nullptr, Manner::atomic},
                                                          {nullptr, Manner::atomic_add}}};

}  // namespace

Stamp number_site(CodeSite site) {
  constexpr Stamp reserved = 4;
  static auto& mutex = *new std::mutex;
  static auto& numbers = *new std::map<std::pair<Caller, bool>, Stamp>;
  const std::lock_guard lock(mutex);
  const std::pair key(site.caller, site.reads);
  if (const auto known = numbers.find(key); known != numbers.end()) return known->second;
  const Stamp number = reserved + numbers.size();
  if (number == code_sites.size()) return static_cast<Stamp>(site.manner);
  code_sites[number] = site;
  return numbers[key] = number;
}

CodeSite site_of(Stamp stamp) { return code_sites[stamp & stamp::site_mask]; }

}  // namespace hipsim
