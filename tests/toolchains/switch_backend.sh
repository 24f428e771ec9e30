#!/usr/bin/env bash
# Changing HIP_BACKEND in an existing build folder changes the compiler and the architectures.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

configure() {
  cmake -S "$source_dir" -B build -DHIP_SAMPLES_SAMPLES=OFF -DCMAKE_HIP_COMPILER_FORCED=ON \
    "-DHIP_BACKEND=$1"
}

expect 0 configure cpu
says "The HIP compiler is hipsim-cc"
if [[ -z ${CUDACXX:-} ]]; then
  expect 1 configure nvidia
  says "The nvidia back end needs nvcc"
else
  expect 0 configure nvidia
  says "The HIP compiler is nvcc"
  expect 0 grep -E '^CMAKE_HIP_ARCHITECTURES:STRING=[0-9;]+$' build/CMakeCache.txt
fi
expect 0 configure cpu
says "The HIP compiler is hipsim-cc"
expect 0 grep -x CMAKE_HIP_ARCHITECTURES:STRING=hipsim build/CMakeCache.txt
expect 0 grep -x CMAKE_BUILD_TYPE:STRING=Release build/CMakeCache.txt

echo "Its toolchain file says what to do until hipsim is built"
expect 1 cmake -S "$here/project" -B early --toolchain "$scratch/build/toolchains/cpu.cmake"
says "--target hipsim hipsim-cc"
