#pragma once

#include <hip/hip_runtime_api.h>

#include <string>

namespace hipsim {

// Thrown where real HIP would refuse a call. The API layer makes it a note and a return code.
struct Refusal {
  hipError_t code;
  std::string cause;
  std::string remedy;
};

}  // namespace hipsim
