#!/usr/bin/env bash
# scripts/bug-report on a made-up build with a failing test, and on no build at all.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

fake tools/rocminfo 'printf "  Name:   gfx1100\n  Marketing Name:   Radeon Example\n"'
fake tools/hipconfig 'echo 6.4.43483'
fake tools/clang++ 'echo "AMD clang version 19.0.0"'
fake tools/nvidia-smi 'exit 9'
PATH=$scratch/tools:$PATH

fake build/bin/program '# hipv4-amdgcn-amd-amdhsa--gfx90a:xnack- hipv4-amdgcn-amd-amdhsa--gfx1030'
printf '%s\n' HIP_CONFIGURED_BACKEND:INTERNAL=amd "CMAKE_HIP_COMPILER:FILEPATH=$scratch/tools/clang++" \
  >build/CMakeCache.txt
cat >build/CTestTestfile.cmake <<'END'
add_test(good true)
add_test(bad sh -c "echo element 7 is wrong && false")
END

expect 0 env HSA_OVERRIDE_GFX_VERSION=11.0.0 HIP_API_TOKEN=secret OTHER=secret \
  "$source_dir/scripts/bug-report"
says "HIP_CONFIGURED_BACKEND: amd"
says "HIP compiler: AMD clang version 19.0.0"
says "HIP: 6.4.43483"
says "Radeon Example"
says "HSA_OVERRIDE_GFX_VERSION=11.0.0"
says "program: gfx1030 gfx90a:xnack-"
says "element 7 is wrong"
says "1 tests failed out of 2"
never_says secret

mkdir empty
expect 0 "$source_dir/scripts/bug-report" --build empty
says "is not configured"
says "Radeon Example"
expect 2 "$source_dir/scripts/bug-report" --build absent
