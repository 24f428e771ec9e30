# Registers a unittest script that may import sample_support.py.
#
#   add_python_test(NAME SCRIPT [ARGUMENTS ...] [ENVIRONMENT NAME=VALUE ...] [SLOW] [NEEDS_DEVICE])
include_guard(GLOBAL)

function(add_python_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "SLOW;NEEDS_DEVICE" "" "ARGUMENTS;ENVIRONMENT")
  if(arg_SLOW AND NOT HIP_SAMPLES_SLOW_TESTS)
    return()
  endif()
  find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
  if(NOT Python3_FOUND)
    add_skipped_test(${name} "install python3")
    return()
  endif()

  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}"
                                ${arg_ARGUMENTS})
  set_property(
    TEST ${name}
    PROPERTY ENVIRONMENT
             "PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}" "BUILD_DIR=${PROJECT_BINARY_DIR}"
             "BACKEND=${HIP_BACKEND_RESOLVED}" "CMAKE=${CMAKE_COMMAND}"
             "CTEST=${CMAKE_CTEST_COMMAND}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}" ${arg_ENVIRONMENT})
  if(arg_SLOW)
    set_property(TEST ${name} PROPERTY LABELS slow)
  endif()
  if(arg_NEEDS_DEVICE AND NOT HIP_REQUIRE_DEVICE)
    set_property(TEST ${name} PROPERTY SKIP_RETURN_CODE 77)
  endif()
endfunction()

set(GPU_SAMPLES static_host_library module_api_global vector_add_pinned multi_gpu_vector_sum
    CACHE INTERNAL "")
