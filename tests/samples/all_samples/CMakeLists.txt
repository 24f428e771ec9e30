# The four GPU samples and nothing else, for tests that build them with another toolchain.
cmake_minimum_required(VERSION 3.25)
project(all_samples LANGUAGES CXX HIP)

set(CMAKE_BUILD_TYPE Release)
# Standard C++ with no silent narrowing is what MSVC needs.
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wvla "$<$<COMPILE_LANGUAGE:CXX>:-Wpedantic;-Wconversion>")
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)

enable_testing()
foreach(sample static_host_library module_api_global vector_add_pinned multi_gpu_vector_sum)
  add_subdirectory(../../../${sample} ${sample})
endforeach()
