#!/usr/bin/env bash
# Usage: real_project.sh BACKEND GENERATOR
# A toolchain file builds project/, and its programs give the right numbers where there is a device.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

backend=$1
export CMAKE_GENERATOR=$2
if [[ $CMAKE_GENERATOR == Ninja ]]; then needs ninja ninja-build; else needs make; fi

# Usage: prints NUMBERS PROGRAM   Without a GPU, it must at least start and find that out.
prints() {
  local status=0
  output=$("$2" 2>&1) || status=$?
  if [[ $status == 77 && $backend != cpu ]]; then
    echo "$2 was built and started, but there is no device to run it on"
  else
    [[ $status == 0 && $output == "$1" ]] || fail "$2 gave '$output', status $status, not '$1'"
  fi
}

# One architecture halves the time, where no GPU needs another.
options=()
if [[ $backend == amd && ! -e /dev/kfd ]]; then options=(-DCMAKE_HIP_ARCHITECTURES=gfx90a); fi

# The toolchain file decides the platform, whatever the environment says.
if [[ $backend == amd ]]; then export HIP_PLATFORM=nvidia; fi

cp -r "$here/project" .
expect 0 cmake -S project -B build --toolchain "$toolchains/$backend.cmake" "${options[@]}" \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
expect 0 cmake --build build
prints "101 102 106 104" build/mixed
prints "101 102 106 104" build/host_linked
prints 42 build/relocatable

echo "compile_commands.json has the HIP sources"
expect 0 grep -E '"command": .* -x hip -c .*shared_part\.hip' build/compile_commands.json

echo "A code object has the kernel and is no host object"
code_object=build/CMakeFiles/code_object.dir/code_object.hip.o
expect 0 grep -qa store_offset "$code_object"
[[ $(od -An -tx1 -j16 -N2 "$code_object") != " 01 00" || $backend != cpu ]] ||
  fail "$code_object is a relocatable object"

echo "Installed programs find the runtime"
expect 0 cmake --install build --prefix installed
prints "101 102 106 104" installed/bin/mixed

echo "Nothing is rebuilt until a header changes"
expect 0 cmake --build build
never_says "Building"
sed -i 's/= 100/= 200/' project/include/offset.h
expect 0 cmake --build build --target code_object static_part
says "code_object.hip.o"
says "static_part.hip.o"

# The same rules serve every back end, and only this one can show the result.
if [[ $backend == cpu ]]; then
  echo "The build type reaches the HIP compiler"
  expect 0 cmake -S project -B build -DCMAKE_BUILD_TYPE=Debug
  expect 0 cmake --build build --target mixed
  prints "211 202 206 204" build/mixed
fi
