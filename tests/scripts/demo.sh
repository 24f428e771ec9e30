#!/usr/bin/env bash
# How scripts/demo and scripts/test pass options on and report outcomes, with a stand-in for CMake.
# shellcheck disable=SC2016 # The fake tools expand their own arguments.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

fake tools/cmake 'echo "cmake version 3.25.1"; printf "<%s>" "$@"'
fake tools/ctest 'printf "<%s>" "$@"; exit "$(cat ctest_status)"'
fake tools/c++ 'exit 0'
export PATH=$scratch/tools:$PATH CXX=c++
mkdir build
echo HIP_CONFIGURED_BACKEND:INTERNAL=amd >build/CMakeCache.txt

samples_exit() {
  local sample
  while read -r sample; do fake "build/bin/$sample" "exit $1"; done <"$source_dir/samples.txt"
}
run() { expect "$1" "$source_dir/scripts/$2" --no-install --build build "${@:3}"; }

samples_exit 0
run 0 demo "-DNAME=a b"
says "<-B><$scratch/build><-DNAME=a b>"
says "On the amd back end passed static_host_library"

rm build/bin/hipify_demo
run 0 demo
says "skipped hipify_demo: not built"

fake build/bin/module_api_global 'exit 1'
run 1 demo
says "FAILED module_api_global: exit status 1 passed vector_add_pinned"

samples_exit 77
run 77 demo
never_says passed

echo 0 >ctest_status
run 0 test -- -R "a b"
says "<-DHIP_SAMPLES_SLOW_TESTS=ON>"
says "<-R><a b>"
echo 8 >ctest_status
run 8 test

for script in demo test; do
  run 2 "$script" --fast
  says "unknown option '--fast'"
  run 0 "$script" --help
  says "Usage: scripts/$script"
done
