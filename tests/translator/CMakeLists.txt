find_package(GTest QUIET)
if(NOT TARGET hipify_core)
  add_skipped_test(hipify.properties "needs Clang (Debian: libclang-N-dev libclang-cppN-dev llvm-N-dev)")
  return()
endif()

if(GTest_FOUND)
  add_executable(hipify_properties properties.cpp)
  target_link_libraries(hipify_properties PRIVATE hipify_core GTest::gtest_main)
  target_compile_definitions(hipify_properties PRIVATE CORPUS="${PROJECT_SOURCE_DIR}/hipify_demo")
  add_test(NAME hipify.properties COMMAND hipify_properties)
else()
  add_skipped_test(hipify.properties "needs GoogleTest (Debian: libgtest-dev)")
endif()

# Configures hipify_demo inside a project that already has Clang's targets, as the LLVM tree does.
get_target_property(llvm_include hipify_clang INTERFACE_INCLUDE_DIRECTORIES)
list(GET llvm_include 0 llvm_include)
add_test(
  NAME hipify.as_subdirectory
  COMMAND "${CMAKE_COMMAND}" --fresh -S "${CMAKE_CURRENT_SOURCE_DIR}/parent" -B parent
          -G "${CMAKE_GENERATOR}" "-DCMAKE_PREFIX_PATH=${llvm_include}/..")
set_tests_properties(hipify.as_subdirectory PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")
