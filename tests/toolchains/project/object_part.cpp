#include "parts.h"
#include "run_kernel.h"

static_assert(__cplusplus >= 202002L, "HIP_STANDARD did not reach the compiler");
static_assert(LABEL[3] == ' ');

constexpr int product(int a, int b) { return a * b; }

int object_part() { return run_kernel(product(FACTORS)); }
