add_executable(gpu_benchmark gpu_benchmark.hip)
target_include_directories(gpu_benchmark PRIVATE "${PROJECT_SOURCE_DIR}")

# That it works and verifies what it times. The times themselves are never tested.
add_test(NAME benchmarks.gpu COMMAND gpu_benchmark --elements 10002)
if(NOT HIP_REQUIRE_DEVICE)
  set_tests_properties(benchmarks.gpu PROPERTIES SKIP_RETURN_CODE 77)
endif()
