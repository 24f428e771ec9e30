// Builds messages: text({"block ", index, " of ", count}).
#pragma once

#include <hipsim/dim3.h>

#include <initializer_list>
#include <string>
#include <type_traits>

namespace hipsim {

struct Piece {
  Piece(const char* words) : spelled(words) {}
  Piece(std::string words) : spelled(std::move(words)) {}
  Piece(const void* address);
  Piece(dim3 triple);
  template <class Number, class = std::enable_if_t<std::is_integral_v<Number>>>
  Piece(Number number) : spelled(std::to_string(number)) {}

  std::string spelled;
};

std::string text(std::initializer_list<Piece> pieces);

// Like "1 byte" or "4 bytes".
std::string counted(size_t count, const std::string& noun);

}  // namespace hipsim
