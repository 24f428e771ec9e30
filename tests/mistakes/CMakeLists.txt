# One tiny faulty program for each kind of report. -DFIXED makes it the corrected twin.
if(NOT TARGET hipsim)
  add_skipped_test(mistakes "needs Linux")
  return()
endif()

include(../samples/PythonTest.cmake)
add_python_test(mistakes.always_on test_mistakes.py SLOW ARGUMENTS AlwaysOn)
add_python_test(mistakes.with_check test_mistakes.py SLOW ARGUMENTS WithCheck)
