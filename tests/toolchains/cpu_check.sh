#!/usr/bin/env bash
# HIPSIM_CHECK turns the checks on in a project that has only the HIP language.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(overrun LANGUAGES HIP)
add_executable(overrun overrun.hip)
END
cat >overrun.hip <<'END'
#include <hip/hip_runtime.h>
__global__ void read_next(int* data) { data[0] = data[3]; }
int main() {
  int* data = nullptr;
  if (hipMalloc(&data, 3 * sizeof(int)) != hipSuccess) return 3;
  read_next<<<1, 1>>>(data);
  return hipFree(data) == hipSuccess ? 0 : 1;
}
END

expect 0 cmake -B build --toolchain "$toolchains/cpu.cmake"
expect 0 cmake --build build
expect 0 build/overrun

expect 0 cmake -B build -DHIPSIM_CHECK=ON
expect 0 cmake --build build
expect 1 build/overrun
says "hipsim: error"
says "overrun.hip:2"
