find_package(Python3 QUIET COMPONENTS Interpreter)
if(TARGET hipify AND Python3_FOUND)
  set(HIPIFY_BENCHMARK_SOURCES "${PROJECT_SOURCE_DIR}/hipify_demo/test"
      CACHE PATH "The CUDA sources that the target benchmark_translator reads")
  add_custom_target(
    benchmark_translator
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/compare.py" $<TARGET_FILE:hipify>
            "${HIPIFY_BENCHMARK_SOURCES}"
    USES_TERMINAL VERBATIM)
endif()
