#pragma once

// The test edits a copy of this file to see that the kernels are rebuilt.
constexpr int kOffset = 100;
