include(PythonTest.cmake)

add_python_test(samples.sources test_sources.py)
add_python_test(samples.arguments test_arguments.py)
add_python_test(samples.on_device test_on_device.py NEEDS_DEVICE)

find_package(Threads REQUIRED)
add_executable(library_test library_test.cpp)
target_link_libraries(library_test PRIVATE static_host_library_gpu Threads::Threads)
add_executable(vector_add_kernels_test vector_add_kernels_test.hip)
target_include_directories(vector_add_kernels_test PRIVATE "${PROJECT_SOURCE_DIR}")
add_test(NAME samples.library COMMAND library_test)
add_test(NAME samples.vector_add_kernels COMMAND vector_add_kernels_test)
if(NOT HIP_REQUIRE_DEVICE)
  set_tests_properties(samples.library samples.vector_add_kernels PROPERTIES SKIP_RETURN_CODE 77)
endif()

foreach(suite failing_calls simulated_devices)
  if(HIP_BACKEND_RESOLVED STREQUAL "cpu")
    add_python_test(samples.${suite} test_${suite}.py)
  else()
    add_skipped_test(samples.${suite} "needs the samples built with -DHIP_BACKEND=cpu")
  endif()
endforeach()

if(NOT HIP_SAMPLES_SLOW_TESTS)
  return()
endif()

foreach(sample IN LISTS GPU_SAMPLES)
  add_python_test(samples.checked.${sample} test_checked.py SLOW ENVIRONMENT SAMPLE=${sample})
endforeach()
add_python_test(samples.by_hand.hipsim test_by_hand.py SLOW ARGUMENTS WithHipsim)

if(HIP_SAMPLES_HIPCC)
  add_python_test(samples.by_hand.hipcc test_by_hand.py SLOW ARGUMENTS WithHipcc
                  ENVIRONMENT "HIPCC=${HIP_SAMPLES_HIPCC}")
else()
  add_skipped_test(samples.by_hand.hipcc "install hipcc, libamdhip64-dev and rocm-device-libs")
endif()

if(HIP_SAMPLES_NVCC)
  add_python_test(samples.nvidia_build test_nvidia_build.py SLOW
                  ENVIRONMENT "CUDACXX=${HIP_SAMPLES_NVCC}")
else()
  add_skipped_test(samples.nvidia_build "install the CUDA toolkit (nvcc)")
endif()
