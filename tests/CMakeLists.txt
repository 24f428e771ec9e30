# bin/ is for the public programs; what is built here stays in its own folder.
unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)

# add_shell_test(NAME SCRIPT [SLOW] [ARGS ...]): a bash script that uses shell_test.sh.
find_program(HIP_SAMPLES_BASH bash)
function(add_shell_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg SLOW "" ARGS)
  if(arg_SLOW AND NOT HIP_SAMPLES_SLOW_TESTS)
    return()
  elseif(NOT HIP_SAMPLES_BASH OR NOT TARGET hipsim)
    add_skipped_test(${name} "needs Linux and bash")
    return()
  endif()
  add_test(NAME ${name}
           COMMAND "${HIP_SAMPLES_BASH}" "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${arg_ARGS})
  cmake_path(GET CMAKE_COMMAND PARENT_PATH cmake_folder)
  set(environment
      "PATH=path_list_prepend:${cmake_folder}" "CXX=set:${CMAKE_CXX_COMPILER}"
      "CMAKE_GENERATOR=set:${CMAKE_GENERATOR}" "BUILD_DIR=set:${PROJECT_BINARY_DIR}")
  # The projects that the test configures should find the same compilers as this one.
  if(ROCM_PATH)
    list(APPEND environment "ROCM_PATH=set:${ROCM_PATH}")
  endif()
  if(HIP_SAMPLES_NVCC)
    list(APPEND environment "CUDACXX=set:${HIP_SAMPLES_NVCC}")
  endif()
  set_tests_properties(${name} PROPERTIES ENVIRONMENT_MODIFICATION "${environment}"
                                          SKIP_RETURN_CODE 77)
  if(arg_SLOW)
    set_tests_properties(${name} PROPERTIES LABELS slow)
  endif()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
