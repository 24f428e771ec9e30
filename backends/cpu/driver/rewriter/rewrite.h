#pragma once

#include <string>
#include <string_view>

namespace hipsim::rewriter {

enum class Mode { plain, checked };

// Turns preprocessed HIP into C++ with the same lines. Text without HIP in it comes back unchanged.
std::string rewrite(std::string_view preprocessed, Mode mode);

}  // namespace hipsim::rewriter
