if(NOT HIP_SAMPLES_SLOW_TESTS)
  return()
endif()
include(../samples/PythonTest.cmake)

if(NOT HIP_SAMPLES_HIPCC)
  add_skipped_test(amd.samples "install hipcc, libamdhip64-dev and rocm-device-libs")
  return()
endif()

# ROCm has its own LLVM; Debian keeps each version in a folder.
cmake_path(GET HIP_SAMPLES_HIPCC PARENT_PATH rocm_bin)
file(GLOB debian_llvm /usr/lib/llvm-*/bin)
list(SORT debian_llvm COMPARE NATURAL ORDER DESCENDING)
find_program(HIP_SAMPLES_LLVM_OBJDUMP llvm-objdump
             HINTS "${rocm_bin}/../lib/llvm/bin" "${rocm_bin}/../llvm/bin" ${debian_llvm})
if(NOT HIP_SAMPLES_LLVM_OBJDUMP)
  add_skipped_test(amd.samples "install llvm, for llvm-objdump")
  return()
endif()

add_python_test(amd.samples test_amd_build.py SLOW
                ENVIRONMENT "LLVM_OBJDUMP=${HIP_SAMPLES_LLVM_OBJDUMP}")
