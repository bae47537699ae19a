find_package(GTest REQUIRED)
include(GoogleTest)

posdb_sources(sources tests)
add_executable(posdb_tests ${sources})
target_link_libraries(posdb_tests PRIVATE posdb_api posdb_web GTest::gmock_main)
target_compile_options(posdb_tests PRIVATE -O0) # The time is the library's; this builds faster.
gtest_discover_tests(posdb_tests PROPERTIES TIMEOUT 600 DISCOVERY_MODE PRE_TEST)

# Only so that the linter knows how it is built; a test builds it against the installed package.
add_library(posdb_example OBJECT ${PROJECT_SOURCE_DIR}/examples/library/openings.cpp)
target_link_libraries(posdb_example PRIVATE posdb::posdb)

# Debian's Python packages belong to the system's interpreter, which may not be first on the path.
find_program(POSDB_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS */test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND ${POSDB_PYTHON} -B -m pytest -q --tb=short -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT POSDB=$<TARGET_FILE:posdb> TIMEOUT 1200)
endforeach()
