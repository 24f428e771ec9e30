#pragma once

#include <cstddef>

namespace hipsim {

// Zeroed address space, which takes memory only as it is touched. Throws std::bad_alloc.
class Mapping {
 public:
  enum class Pages { small, huge };

  Mapping() = default;
  Mapping(size_t size, Pages pages);
  ~Mapping();
  Mapping(Mapping&& other) noexcept;
  Mapping& operator=(Mapping&& other) noexcept;

  char* data() const { return data_; }
  size_t size() const { return size_; }
  // Gives the memory back, and keeps the addresses from being reused.
  void discard() const;

 private:
  char* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace hipsim
