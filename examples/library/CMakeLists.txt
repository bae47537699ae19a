cmake_minimum_required(VERSION 3.22)
project(openings LANGUAGES CXX)

set(POSDB_GIT_URL "" CACHE STRING "Build posdb from this repository, and do not look for it")
if(POSDB_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(posdb GIT_REPOSITORY ${POSDB_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(posdb)
else()
  find_package(posdb REQUIRED)
endif()

add_executable(openings openings.cpp)
target_link_libraries(openings PRIVATE posdb::posdb)
