cmake_minimum_required(VERSION 3.25)
project(parent LANGUAGES C CXX)

# Clang's package file stops the run if a program that it lists is not installed.
find_program(last_tool clang-scan-deps PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES bin NO_DEFAULT_PATH)
if(NOT last_tool)
  message(STATUS "Skipped: needs Clang's CMake package (Debian: clang-N clang-tools-N)")
  return()
endif()
find_package(Clang REQUIRED CONFIG)

set(CMAKE_HIP_COMPILER NOTFOUND) # only the tool is of interest
add_subdirectory(../../../hipify_demo hipify_demo)

get_target_property(libraries hipify_clang INTERFACE_LINK_LIBRARIES)
foreach(library IN LISTS libraries)
  if(NOT TARGET ${library})
    message(FATAL_ERROR "hipify looked for its own ${library} instead of using the parent's Clang")
  endif()
endforeach()
