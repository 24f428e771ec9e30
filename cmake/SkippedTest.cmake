# Registers a test that CTest lists as skipped. The reason should name what to install.
function(add_skipped_test name reason)
  add_test(NAME "${name}" COMMAND "${CMAKE_COMMAND}" -E echo "Skipped: ${reason}")
  set_tests_properties("${name}" PROPERTIES SKIP_REGULAR_EXPRESSION "^Skipped: ")
  message(STATUS "Skipping ${name}: ${reason}")
endfunction()
