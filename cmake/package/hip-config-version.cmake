# The version of HIP that a back end offers. hipsim and the NVIDIA headers follow HIP 6.4.

set(PACKAGE_VERSION 6.4.0)
if(HIP_LANGUAGE_BACKEND STREQUAL "amd")
  include("${CMAKE_CURRENT_LIST_DIR}/../backends/rocm.cmake")
  hip_rocm_find(rocm)
  set(PACKAGE_VERSION "${rocm_VERSION}")
endif()

if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
