find_package(GTest REQUIRED)
include(GoogleTest)
add_compile_options(-O0) # The time is the library's; this builds faster.
add_compile_definitions(POSDB_GOLDEN="${CMAKE_CURRENT_SOURCE_DIR}/golden")

function(posdb_discover_tests program)
  gtest_discover_tests(${program} PROPERTIES TIMEOUT 1200 DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_library(posdb_test_support STATIC)
posdb_add_folder(posdb_test_support tests/support)
target_link_libraries(posdb_test_support PUBLIC posdb_tools GTest::gmock)

add_executable(posdb_tests)
posdb_add_folder(posdb_tests tests "support|fuzz|races")
target_link_libraries(posdb_tests PRIVATE posdb_test_support posdb_api GTest::gmock_main)
posdb_discover_tests(posdb_tests)

add_subdirectory(fuzz)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_subdirectory(races)
endif()

# Only so that the linter knows how it is built; a test builds it against the installed package.
add_library(posdb_example OBJECT ${PROJECT_SOURCE_DIR}/examples/library/openings.cpp)
target_link_libraries(posdb_example PRIVATE posdb::posdb)

# Debian's Python packages belong to the system's interpreter, which may not be first on the path.
find_program(POSDB_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND ${POSDB_PYTHON} -B -m pytest -q --tb=short -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT POSDB=$<TARGET_FILE:posdb> TIMEOUT 1200)
endforeach()
