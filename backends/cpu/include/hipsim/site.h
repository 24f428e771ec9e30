#pragma once

namespace hipsim {

// The place in the user's source of a barrier or warp operation. Code addresses cannot serve,
// since the compiler merges and duplicates code.
struct Site {
  static constexpr int line_bits = 24;

  const char* file;
  int key;  // The line, and above it the position among the barriers on that line.

  // As a default argument, this is the caller's place.
  static constexpr Site here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    return {file, line};
  }
  constexpr Site nth(int position) const { return {file, key | position << line_bits}; }
  constexpr int line() const { return key & ((1 << line_bits) - 1); }
};

}  // namespace hipsim
