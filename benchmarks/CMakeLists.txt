# bin/ is for the public programs; what is built here stays in its own folder.
unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
