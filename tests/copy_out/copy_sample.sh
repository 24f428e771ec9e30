#!/usr/bin/env bash
# Usage: copy_sample.sh SAMPLE [CMAKE_OPTION...]
# A copy of one folder, alone in a path with a space, builds and passes with the cpu toolchain.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

sample=$1
cp -r "$source_dir/$sample" "my copy"
rm -rf "my copy/build"
[[ -z $(find "my copy" -type l) ]] || fail "$sample holds a symbolic link"

build_and_test "my copy" --toolchain "$toolchains/cpu.cmake" -DHIP_REQUIRE_DEVICE=ON "${@:2}"
echo "$output"
