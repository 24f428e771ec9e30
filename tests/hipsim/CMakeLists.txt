# hipsim's own behaviour. What it shares with real HIP is in ../conformance.
if(NOT TARGET hipsim)
  add_skipped_test(hipsim "needs Linux")
  return()
endif()

include(../samples/PythonTest.cmake)

add_python_test(hipsim.driver test_driver.py ARGUMENTS Driver)
add_python_test(hipsim.settings test_settings.py)

find_program(HIPSIM_TEST_GDB gdb)
if(HIPSIM_TEST_GDB)
  add_python_test(hipsim.debugger test_driver.py SLOW ARGUMENTS Debugger
                  ENVIRONMENT "GDB=${HIPSIM_TEST_GDB}")
else()
  add_skipped_test(hipsim.debugger "needs the package gdb")
endif()

find_package(rapidcheck QUIET)
if(TARGET rapidcheck)
  add_executable(rewriter_properties rewriter_properties.cpp)
  target_link_libraries(rewriter_properties PRIVATE hipsim_rewriter rapidcheck)
  target_compile_options(rewriter_properties PRIVATE -O0)
  add_test(NAME hipsim.rewriter_properties COMMAND rewriter_properties)
  set_tests_properties(hipsim.rewriter_properties
                       PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=2000" TIMEOUT 120)
else()
  add_skipped_test(hipsim.rewriter_properties "needs the package librapidcheck-dev")
endif()

find_path(DOCTEST_INCLUDE_DIR doctest/doctest.h)
if(NOT DOCTEST_INCLUDE_DIR)
  add_skipped_test(hipsim.programs "needs the package doctest-dev")
  return()
endif()

add_library(hipsim_doctest_main STATIC doctest_main.cpp)
target_compile_options(hipsim_doctest_main PRIVATE -O0)
set(environment "DOCTEST_MAIN=$<TARGET_FILE:hipsim_doctest_main>" "CXX=${CMAKE_CXX_COMPILER}")

add_python_test(hipsim.programs test_programs.py ARGUMENTS Plain ENVIRONMENT ${environment})
add_python_test(hipsim.programs.checked test_programs.py SLOW ARGUMENTS Checked
                ENVIRONMENT ${environment})
foreach(sanitizer Address Thread)
  string(TOLOWER ${sanitizer} name)
  add_python_test(hipsim.${name}_sanitizer test_sanitizers.py SLOW ARGUMENTS ${sanitizer}
                  ENVIRONMENT ${environment})
endforeach()

find_program(HIPSIM_TEST_CLANG NAMES clang++-15 clang++)
if(HIPSIM_TEST_CLANG)
  add_python_test(hipsim.programs.clang test_programs.py SLOW ARGUMENTS Clang
                  ENVIRONMENT ${environment} "CLANG=${HIPSIM_TEST_CLANG}")
else()
  add_skipped_test(hipsim.programs.clang "needs the package clang")
endif()
