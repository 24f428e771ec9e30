#pragma once

#include "runtime/core/runtime.h"

namespace hipsim {

// Warnings for the program's end.
void report_leaks(const Runtime& state);
void report_unfinished_kernels(const Runtime& state);
void report_failures_not_reached(const Runtime& state);

}  // namespace hipsim
