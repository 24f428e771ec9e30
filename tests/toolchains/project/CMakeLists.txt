# A project that knows only CMake and HIP, and uses what real ones do. Each back end must build it.
cmake_minimum_required(VERSION 3.21)
project(real_project LANGUAGES CXX HIP)

find_package(hip 5.0 REQUIRED)
if(NOT hip-lang_VERSION VERSION_GREATER_EQUAL 5.0)
  message(FATAL_ERROR "The HIP language has the version '${hip-lang_VERSION}'")
endif()
include_directories(include)

add_library(static_part STATIC static_part.hip)

add_library(shared_part SHARED shared_part.hip)
set_target_properties(shared_part PROPERTIES VERSION 1.2.3 SOVERSION 1 HIP_VISIBILITY_PRESET hidden)

add_library(object_part OBJECT object_part.cpp)
set_source_files_properties(object_part.cpp PROPERTIES LANGUAGE HIP)
set_target_properties(object_part PROPERTIES HIP_STANDARD 20)
target_compile_definitions(object_part PRIVATE "FACTORS=2,3" "LABEL=\"two words\"")

add_library(device_part STATIC device_part.cpp)
target_link_libraries(device_part PRIVATE hip::device)

add_library(host_part STATIC host_part.cpp)
target_link_libraries(host_part PRIVATE hip::host)

add_executable(mixed main.cpp static_part.hip)
target_link_libraries(mixed PRIVATE shared_part object_part device_part host_part)

add_executable(host_linked main.cpp)
target_link_libraries(host_linked PRIVATE static_part shared_part object_part device_part host_part)
set_target_properties(host_linked PROPERTIES LINKER_LANGUAGE CXX)

add_library(code_object OBJECT code_object.hip)
target_compile_options(code_object PRIVATE --cuda-device-only)

add_executable(relocatable relocatable_main.hip relocatable_answer.hip)
target_compile_options(relocatable PRIVATE -fgpu-rdc)
target_link_options(relocatable PRIVATE -fgpu-rdc)

set_target_properties(mixed shared_part PROPERTIES INSTALL_RPATH "$ORIGIN/../lib"
                                                   INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS mixed shared_part LIBRARY DESTINATION lib)
