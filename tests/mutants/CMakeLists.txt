include(../samples/PythonTest.cmake)

foreach(sample IN LISTS GPU_SAMPLES)
  add_python_test(mutants.${sample} test_mutants.py SLOW ENVIRONMENT SAMPLE=${sample})
endforeach()
