#!/usr/bin/env bash
# A project fetches hip-samples from a git URL and builds its own HIP code on hipsim, from clean and
# in parallel with Makefiles, where a missing dependency on hipsim-cc would show.
# shellcheck source=tests/shell_test.sh
source "$(dirname "$0")/../shell_test.sh"

needs make
make_repository upstream
mkdir app
cp "$source_dir"/tests/toolchains/project/relocatable_*.hip app
cat >app/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(app LANGUAGES CXX)

include(FetchContent)
set(HIP_BACKEND cpu)
set(HIP_SAMPLES_SAMPLES OFF)
FetchContent_Declare(hip_samples GIT_REPOSITORY "${URL}" GIT_TAG "${TAG}")
FetchContent_MakeAvailable(hip_samples)

enable_language(HIP)
add_executable(app relocatable_main.hip relocatable_answer.hip)
target_compile_options(app PRIVATE -fgpu-rdc)
END

expect 0 cmake -S app -B build -G "Unix Makefiles" "-DURL=file://$scratch/upstream" \
  "-DTAG=$(git -C upstream rev-parse HEAD)"
expect 0 cmake --build build --target app --parallel 2
expect 0 build/app
says 42

echo "A changed driver recompiles the HIP sources, and nothing else does"
expect 0 cmake --build build --target app
never_says "Building"
touch build/bin/hipsim-cc
expect 0 cmake --build build --target app
says "relocatable_main.hip.o"
