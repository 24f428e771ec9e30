#include "parts.h"
#include "run_kernel.h"

// The result shows which build type the HIP compiler was given.
#ifdef NDEBUG
int static_part() { return run_kernel(1); }
#else
int static_part() { return run_kernel(11); }
#endif
