#include "runtime/report/text.h"

#include <array>
#include <cstdio>

namespace hipsim {

Piece::Piece(const void* address) {
  std::array<char, 24> digits{};
  (void)std::snprintf(digits.data(), digits.size(), "0x%zx", reinterpret_cast<size_t>(address));
  spelled = digits.data();
}

Piece::Piece(dim3 triple) : spelled(text({"(", triple.x, ",", triple.y, ",", triple.z, ")"})) {}

std::string text(std::initializer_list<Piece> pieces) {
  std::string joined;
  for (const Piece& piece : pieces) joined += piece.spelled;
  return joined;
}

std::string counted(size_t count, const std::string& noun) {
  return text({count, " ", noun, count == 1 ? "" : "s"});
}

}  // namespace hipsim
