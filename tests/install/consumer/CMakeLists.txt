# Another project that uses the library: fetched if REPOSITORY is set, and otherwise installed.
cmake_minimum_required(VERSION 3.21)
project(consumer C CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(lifscope GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(lifscope)
else()
  find_package(lifscope 0.1 REQUIRED)
endif()

add_executable(count_c count.c)
add_executable(count_cpp count.cpp)
target_link_libraries(count_c PRIVATE lifscope::lifscope)
target_link_libraries(count_cpp PRIVATE lifscope::lifscope_shared)
