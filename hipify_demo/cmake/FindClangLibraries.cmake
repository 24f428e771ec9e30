# Defines the target hipify_clang if Clang's libraries, version 15 or later, are at hand, and lists
# the folders that may hold LLVM's test tools in llvm_tool_folders.

if(TARGET clangLex AND TARGET clangTooling)
  # A build that has Clang already: the LLVM tree, or one that called find_package(Clang).
  get_target_property(clang_folders clangLex INCLUDE_DIRECTORIES)
  if(NOT clang_folders)
    set(clang_folders ${CLANG_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
  endif()
  add_library(hipify_clang INTERFACE)
  target_include_directories(hipify_clang SYSTEM INTERFACE ${clang_folders})
  if(CLANG_LINK_CLANG_DYLIB AND TARGET clang-cpp)
    target_link_libraries(hipify_clang INTERFACE clang-cpp LLVM)
  else()
    target_link_libraries(hipify_clang INTERFACE clangTooling clangLex clangBasic)
  endif()
  set(llvm_tool_folders "${LLVM_TOOLS_BINARY_DIR}")
  return()
endif()

# LLVM's and Clang's own package files fail outright where a distribution has split off tools that
# they list, and need the C language. Two libraries and one include folder are all that is used.
if(LLVM_DIR)
  file(REAL_PATH "${LLVM_DIR}" llvm_dir)
  file(REAL_PATH "${llvm_dir}/../../.." prefixes)
else()
  file(GLOB prefixes /usr/lib/llvm-* /usr/lib64/llvm[0-9]*)
  list(SORT prefixes COMPARE NATURAL ORDER DESCENDING)
  list(PREPEND prefixes ${LLVM_ROOT} ${CMAKE_PREFIX_PATH})
  list(APPEND prefixes /usr/local /usr $ENV{ROCM_PATH}/llvm /opt/rocm/llvm)
endif()

foreach(prefix IN LISTS prefixes)
  set(include "${prefix}/include")
  if(NOT EXISTS "${include}/clang/Basic/Version.inc" OR NOT EXISTS "${include}/llvm/ADT/StringRef.h")
    continue()
  endif()
  file(STRINGS "${include}/clang/Basic/Version.inc" major REGEX "define CLANG_VERSION_MAJOR ")
  string(REGEX MATCH "[0-9]+" major "${major}")

  unset(clang_library)
  unset(llvm_library)
  set(search PATHS "${prefix}" PATH_SUFFIXES lib lib64 NO_DEFAULT_PATH NO_CACHE)
  find_library(clang_library NAMES clang-cpp libclang-cpp.so.${major} libclang-cpp.so.${major}.1 ${search})
  find_library(llvm_library NAMES LLVM-${major} LLVM ${search})
  if(major GREATER_EQUAL 15 AND clang_library AND llvm_library)
    message(STATUS "hipify: Clang ${major} in ${prefix}")
    add_library(hipify_clang INTERFACE)
    target_include_directories(hipify_clang SYSTEM INTERFACE "${include}")
    target_link_libraries(hipify_clang INTERFACE "${clang_library}" "${llvm_library}")
    set(llvm_tool_folders "${prefix}/bin" "${prefix}/build/utils/lit")
    return()
  endif()
endforeach()

if(LLVM_DIR AND PROJECT_IS_TOP_LEVEL)
  message(FATAL_ERROR "LLVM_DIR=${LLVM_DIR} is not the lib/cmake/llvm folder of an LLVM 15 or later "
                      "with Clang's headers and shared libclang-cpp. On Debian, install "
                      "libclang-N-dev, libclang-cppN-dev and llvm-N-dev.")
endif()
