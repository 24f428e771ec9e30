cmake_minimum_required(VERSION 3.25...4.4)
project(
  hip-samples
  VERSION 0.1.0
  DESCRIPTION "HIP samples that run on AMD GPUs, NVIDIA GPUs and the CPU"
  LANGUAGES CXX)

set(HIP_BACKEND auto CACHE STRING "Where HIP code runs: auto, amd, nvidia or cpu")
set_property(CACHE HIP_BACKEND PROPERTY STRINGS auto amd nvidia cpu)
option(HIP_REQUIRE_DEVICE "Fail, rather than skip, the tests that find no device" OFF)
option(HIPSIM_CHECK "On the cpu back end, compile HIP code with hipsim-cc --check" OFF)
option(HIP_SAMPLES_SAMPLES "Build the samples; without them, only the back ends" ON)
option(HIP_SAMPLES_TESTS "Also build tests/ and benchmarks/" ${PROJECT_IS_TOP_LEVEL})
option(HIP_SAMPLES_SLOW_TESTS "Also register the suites labelled 'slow'" OFF)
option(HIP_SAMPLES_WERROR "Treat compiler warnings as errors" OFF)

# The scripts read the same list.
file(STRINGS samples.txt HIP_SAMPLES)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS samples.txt)

include(cmake/BuildSettings.cmake)
include(cmake/SkippedTest.cmake)
include(cmake/ChooseBackend.cmake)
enable_testing()

# hipsim is built for every back end: its tests and its toolchain file need no GPU.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(backends/cpu)
endif()

include(cmake/EnableHip.cmake)
include(cmake/ToolchainFiles.cmake)

if(HIP_SAMPLES_SAMPLES)
  add_custom_target(hip-samples COMMENT "Built the samples")
  foreach(sample IN LISTS HIP_SAMPLES)
    add_subdirectory(${sample})
    # A sample whose dependency is missing has no program.
    if(TARGET ${sample})
      add_dependencies(hip-samples ${sample})
    endif()
  endforeach()
  if(HIP_SAMPLES_TESTS)
    add_subdirectory(benchmarks)
    add_subdirectory(tests)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
