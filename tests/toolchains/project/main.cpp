#include <cstdio>

#include "parts.h"

int main() {
  if (count_devices() == 0) return 77;
  std::printf("%d %d %d %d\n", static_part(), shared_part(), object_part(), device_part());
}
