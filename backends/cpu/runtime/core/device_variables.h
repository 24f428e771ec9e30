// __device__ and __constant__ variables. Code refers to each by one address, so the values of the
// device that runs next are swapped in there, and those of the others wait aside.
#pragma once

#include <map>
#include <mutex>

#include "runtime/core/allocation.h"

namespace hipsim {

class DeviceVariables {
 public:
  // An inline variable is added once by each file that sees it.
  void add(const AllocationRef& variable);
  void remove(const void* address);

  // These three are for whoever is running device work.
  void swap_in(int device);
  // Where `address`, inside `variable`, is kept for `device` just now.
  char* locate(const Allocation& variable, const void* address, int device);
  void reset(int device);

 private:
  struct Entry {
    char* values_of(int device);

    AllocationRef variable;
    int additions = 0;
    std::vector<char> initial;  // Without its trailing zeros.
    std::map<int, std::vector<char>> aside;
  };

  std::mutex mutex_;
  std::map<const void*, Entry> entries_;
  int swapped_in_ = 0;
};

DeviceVariables& device_variables();

}  // namespace hipsim
