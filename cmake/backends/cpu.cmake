# The cpu back end: hipsim-cc and its runtime, under HIP_LANGUAGE_HIPSIM_PREFIX.
include_guard(GLOBAL)
cmake_policy(VERSION 3.21...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

function(hip_cpu_determine)
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    message(FATAL_ERROR "The cpu back end needs Linux. Pass -DHIP_BACKEND=amd, or build in WSL.")
  endif()
  set(prefix "${HIP_LANGUAGE_HIPSIM_PREFIX}")
  set(driver "${prefix}/bin/hipsim-cc")

  if(prefix STREQUAL CMAKE_BINARY_DIR)
    # CMake wants an existing file as the compiler, and this build has yet to make hipsim-cc.
    hip_shell_quote("${driver}" quoted_command)
    hip_write_script(forward.in hipsim-cc CMAKE_HIP_COMPILER)
    set(HIP_LANGUAGE_LIBRARIES "$<LINK_ONLY:hipsim>")
  elseif(EXISTS "${driver}" AND EXISTS "${prefix}/lib/libhipsim.so")
    set(CMAKE_HIP_COMPILER "${driver}")
    set(HIP_LANGUAGE_LIBRARIES "${prefix}/lib/libhipsim.so")
  else()
    message(FATAL_ERROR "hipsim is not built in ${prefix}. Build it first:\n"
                        "  cmake --build \"${prefix}\" --target hipsim hipsim-cc")
  endif()

  # CMake insists on a value; hipsim has no architectures.
  if(NOT CMAKE_HIP_ARCHITECTURES)
    set(CMAKE_HIP_ARCHITECTURES hipsim CACHE STRING "HIP architectures" FORCE)
    set(_HIP_CHOSEN_ARCHITECTURES hipsim CACHE INTERNAL "")
  endif()

  set(HIP_LANGUAGE_DRIVER hipsim-cc)
  set(HIP_LANGUAGE_DESCRIPTION "${driver}")
  # CMake sets the run path, so that it can change it on install.
  set(HIP_LANGUAGE_LINK_COMMAND "<CMAKE_HIP_COMPILER> --no-hip-rpath")
  set(HIP_LANGUAGE_DEFINITIONS __HIP_PLATFORM_AMD__=1)
  set(HIP_LANGUAGE_INCLUDE_DIRS "${prefix}/include/hipsim")
  set(CMAKE_HIP_COMPILER_ID hipsim)
  set(CMAKE_HIP_PLATFORM amd)
  hip_export(
    HIP_LANGUAGE_DRIVER HIP_LANGUAGE_DESCRIPTION HIP_LANGUAGE_LINK_COMMAND HIP_LANGUAGE_DEFINITIONS
    HIP_LANGUAGE_INCLUDE_DIRS HIP_LANGUAGE_LIBRARIES CMAKE_HIP_COMPILER CMAKE_HIP_COMPILER_ID
    CMAKE_HIP_PLATFORM)
endfunction()
