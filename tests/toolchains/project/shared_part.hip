#include "parts.h"
#include "run_kernel.h"

int shared_part() { return run_kernel(2); }
