# One suite, with the same expectations on every back end.

find_package(Python3 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND TARGET hipsim-cc)
  add_test(NAME conformance.supported_page
           COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/test_supported_page.py"
                   "$<TARGET_FILE:hipsim-cc>" "$<TARGET_FILE:hipsim>")
else()
  add_skipped_test(conformance.supported_page "needs Linux and the package python3")
endif()

find_path(DOCTEST_INCLUDE_DIR doctest/doctest.h)
if(NOT DOCTEST_INCLUDE_DIR OR NOT UNIX)
  add_skipped_test(conformance "needs a POSIX system and the package doctest-dev")
  return()
endif()

set(suites kernels warps atomics numbers devices memory streams modules textures)
list(TRANSFORM suites APPEND .hip OUTPUT_VARIABLE sources)

# Optimising the checks would take longer than running them.
add_library(conformance_doctest STATIC doctest.cpp)
target_include_directories(conformance_doctest SYSTEM PUBLIC "${DOCTEST_INCLUDE_DIR}")
target_compile_options(conformance_doctest PRIVATE -O0)
set_target_properties(conformance_doctest PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(conformance_code_object OBJECT module_kernels.hip)
target_compile_options(conformance_code_object PRIVATE --cuda-device-only)

find_package(Threads REQUIRED)
add_executable(conformance harness.hip ${sources})
target_compile_options(conformance PRIVATE -O1)
target_link_libraries(conformance PRIVATE conformance_doctest Threads::Threads)
add_dependencies(conformance conformance_code_object)
if(HIP_BACKEND_RESOLVED STREQUAL "amd")
  # Old releases keep hiprtc in the runtime library.
  find_library(HIPRTC_LIBRARY hiprtc HINTS "${CMAKE_HIP_COMPILER_ROCM_ROOT}/lib")
  target_link_libraries(conformance PRIVATE "$<$<BOOL:${HIPRTC_LIBRARY}>:${HIPRTC_LIBRARY}>")
endif()

add_executable(conformance_across_files harness.hip across_files.hip across_files_callee.hip)
target_compile_options(conformance_across_files PRIVATE -O1 -fgpu-rdc)
target_link_options(conformance_across_files PRIVATE -fgpu-rdc --hip-link)
target_link_libraries(conformance_across_files PRIVATE conformance_doctest)

# hipsim may note a call that the suite has it refuse, but must find no fault and no leak.
function(add_conformance_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIONAL" "CODE_OBJECT" "COMMAND;ENVIRONMENT")
  if(NOT arg_CODE_OBJECT)
    set(arg_CODE_OBJECT "$<TARGET_OBJECTS:conformance_code_object>")
  endif()
  add_test(NAME conformance.${name} COMMAND ${arg_COMMAND})
  set_tests_properties(
    conformance.${name}
    PROPERTIES ENVIRONMENT "CONFORMANCE_CODE_OBJECT=${arg_CODE_OBJECT};${arg_ENVIRONMENT}"
               FAIL_REGULAR_EXPRESSION "hipsim: (error|warning);test cases: +0 " TIMEOUT 120)
  if(arg_OPTIONAL OR NOT HIP_REQUIRE_DEVICE)
    set_tests_properties(conformance.${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

list(REMOVE_ITEM suites textures)
foreach(suite IN LISTS suites)
  add_conformance_test(${suite} COMMAND conformance --test-suite=${suite})
endforeach()
foreach(suite textures two_devices)
  add_conformance_test(${suite} OPTIONAL COMMAND conformance --test-suite=${suite})
endforeach()
add_conformance_test(across_files COMMAND conformance_across_files)
add_conformance_test(failed_assert COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/expect_failed_assert.sh"
                                           "$<TARGET_FILE:conformance>")
if(HIP_BACKEND_RESOLVED STREQUAL "cpu")
  add_conformance_test(warp_size_32 COMMAND conformance --test-suite=kernels,warps,numbers,devices
                       ENVIRONMENT HIPSIM_WARP_SIZE=32)
endif()

if(HIP_SAMPLES_SLOW_TESTS)
  include(OtherCompilers.cmake)
endif()
