cmake_minimum_required(VERSION 3.22)
project(posdb VERSION 0.1.0 DESCRIPTION "Position databases for two-player games" LANGUAGES CXX)

option(POSDB_TESTS "Build the tests" OFF)
option(POSDB_BENCHMARKS "Build the benchmarks" OFF)
option(POSDB_PYTHON_MODULE "Build the Python module" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  add_compile_options(-O3) # Inside a project that names no build type.
endif()
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# GCC 12 raises these two wrongly, inside std::string and Boost.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")

find_package(Boost CONFIG REQUIRED COMPONENTS serialization)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(hwy REQUIRED libhwy) # Its headers alone.
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# A folder is a library of all its sources, so a new file needs no line here. The files of one
# folder are compiled and linted together, which saves most of the time of both.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile the files of each folder together")
# These are compiled alone: for each instruction set; to be replaced in a test; or because their
# private names are alike.
set(posdb_loners "frontier/kernel.cpp|runtime/parallel.cpp|cli/commands/")
# A further argument matches subfolders to leave out.
function(posdb_add_folder target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/${folder}/(${ARGN})/")
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  list(FILTER sources EXCLUDE REGEX ${posdb_loners})
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH parent)
    cmake_path(GET parent FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

foreach(layer generator formats solver)
  add_library(posdb_${layer} STATIC)
  posdb_add_folder(posdb_${layer} ${layer})
endforeach()

# Dependencies run one way: generator <- formats <- solver <- the fronts.
target_include_directories(posdb_generator PUBLIC ${PROJECT_SOURCE_DIR} include)
target_link_libraries(posdb_generator PUBLIC fmt::fmt Boost::headers)
target_link_libraries(posdb_formats
  PUBLIC posdb_generator
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc PkgConfig::xxhash PkgConfig::zstd)
target_link_libraries(posdb_solver PUBLIC posdb_formats PRIVATE Boost::serialization TBB::tbb)
target_include_directories(posdb_solver SYSTEM PRIVATE ${hwy_INCLUDE_DIRS})

add_library(posdb_tools STATIC)
posdb_add_folder(posdb_tools tools "cli|web")
target_link_libraries(posdb_tools PUBLIC posdb_solver)
add_subdirectory(tools/web)

add_executable(posdb)
posdb_add_folder(posdb tools/cli)
target_link_libraries(posdb PRIVATE posdb_server CLI11::CLI11)
target_compile_definitions(posdb PRIVATE POSDB_VERSION="${PROJECT_VERSION}")
target_compile_options(posdb PRIVATE -O1) # It only passes calls on, and this builds faster.

add_subdirectory(library)
if(POSDB_PYTHON_MODULE)
  add_subdirectory(python)
endif()
if(POSDB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(POSDB_BENCHMARKS)
  add_subdirectory(bench)
endif()
