#include "parts.h"
#include "run_kernel.h"

int device_part() { return run_kernel(4); }
