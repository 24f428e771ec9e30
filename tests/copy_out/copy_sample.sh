#!/usr/bin/env bash
# Usage: copy_sample.sh SAMPLE BACKEND [CMAKE_OPTION...]
# A copy of one folder, alone in a path with a space, builds and passes with a toolchain file.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

sample=$1 backend=$2
cp -r "$source_dir/$sample" "my copy"
rm -rf "my copy/build"
[[ -z $(find "my copy" -type l) ]] || fail "$sample holds a symbolic link"

options=(--toolchain "$toolchains/$backend.cmake" "${@:3}")
if [[ $backend == cpu ]]; then
  options+=(-DHIP_REQUIRE_DEVICE=ON)
else
  options+=(-DCMAKE_COMPILE_WARNING_AS_ERROR=ON "-DCMAKE_HIP_FLAGS=-Wall -Wextra")
fi
build_and_test "my copy" "${options[@]}"
echo "$output"
