// Memory from malloc goes to hipFree.
#include <hip/hip_runtime.h>

#include <cstdlib>

int main() {
  void* host = std::malloc(64);
#ifdef FIXED
  std::free(host);
#else
  (void)hipFree(host);
#endif
}
