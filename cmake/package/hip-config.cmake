# find_package(hip) for the back ends:
#
#   hip::host    the runtime API, for C and C++ sources
#   hip::device  the same, and the target's C++ sources are compiled as HIP

cmake_policy(VERSION 3.21...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/DeviceSources.cmake")
if(NOT CMAKE_HIP_COMPILER_LOADED)
  enable_language(HIP)
endif()

# With ROCm's clang, ROCm's own package is the right one.
if(NOT HIP_LANGUAGE_DRIVER)
  find_file(
    _hip_rocm_config hip-config.cmake
    PATHS "${CMAKE_HIP_COMPILER_ROCM_LIB}" "${CMAKE_HIP_COMPILER_ROCM_ROOT}/lib"
    PATH_SUFFIXES cmake/hip
    NO_DEFAULT_PATH NO_CACHE REQUIRED)
  if(NOT DEFINED GPU_TARGETS)
    set(GPU_TARGETS "${CMAKE_HIP_ARCHITECTURES}")
  endif()
  set(HIP_PLATFORM amd)
  include("${_hip_rocm_config}")
  if(TARGET hip::device AND NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # Its flags for the C++ compiler are ones that only clang takes.
    set_target_properties(hip::device PROPERTIES INTERFACE_COMPILE_OPTIONS ""
                                                 INTERFACE_LINK_LIBRARIES hip::host)
    hip_compile_device_sources_as_hip()
  endif()
  return()
endif()

if(HIP_LANGUAGE_DRIVER STREQUAL "nvcc")
  set(HIP_PLATFORM nvidia)
else()
  set(HIP_PLATFORM amd)
endif()
foreach(_hip_prefix hip HIP)
  set(${_hip_prefix}_INCLUDE_DIRS "${HIP_LANGUAGE_INCLUDE_DIRS}")
  set(${_hip_prefix}_LIBRARIES hip::host hip::device)
endforeach()

if(TARGET hip::host)
  return()
endif()
foreach(_hip_target hip::host hip::device)
  add_library(${_hip_target} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${_hip_target} INTERFACE hip-lang::device)
endforeach()

hip_compile_device_sources_as_hip()
