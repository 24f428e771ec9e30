# compare.py builds its own programs. The test runs them small, for their results, not their times.
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(NOT HIP_SAMPLES_SLOW_TESTS)
  return()
elseif(NOT Python3_FOUND OR NOT TARGET hipsim)
  add_skipped_test(benchmark.hipsim "needs Linux and the package python3")
  return()
endif()

add_test(NAME benchmark.hipsim
         COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/compare.py"
                 "$<TARGET_FILE:hipsim-cc>" --rounds 1 --scale 0.01)
set_tests_properties(benchmark.hipsim PROPERTIES LABELS slow)
