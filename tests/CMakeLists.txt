find_package(GTest REQUIRED)
include(GoogleTest)
add_compile_options(${POSDB_TEST_FLAGS})
add_compile_definitions(POSDB_GOLDEN="${CMAKE_CURRENT_SOURCE_DIR}/golden")

function(posdb_discover_tests program)
  gtest_discover_tests(${program} ${ARGN}
    PROPERTIES TIMEOUT 1200 DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_library(posdb_test_support STATIC)
posdb_sources(posdb_test_support support/faulty_file_system.cpp support/random_rules.cpp support/support.cpp support/value_iteration.cpp)
target_link_libraries(posdb_test_support PUBLIC posdb_tools GTest::gmock)

add_executable(posdb_tests)
posdb_sources(posdb_tests
  formats/graph/graph_file_test.cpp
  formats/io/lock_link_test.cpp
  formats/notation/notation_test.cpp
  formats/notation/route_names_test.cpp
  formats/notation/sgf_test.cpp
  formats/picture/graph_layout_test.cpp
  formats/report/example_test.cpp
  formats/table/golden_test.cpp
  formats/table/table_test.cpp
  formats/text/line_reader_test.cpp
  generator/compiler/compiled_rules_test.cpp
  generator/encoding/encoder_test.cpp
  generator/families/families_test.cpp
  generator/families/morris_test.cpp
  generator/families/moving_families_test.cpp
  generator/rule_file/rule_file_test.cpp
  generator/game/explanation_test.cpp
  generator/symmetry/vertex_order_test.cpp
  generator/search/endgame_test.cpp
  generator/symmetry/canonical_test.cpp
  generator/value/values_test.cpp
  library/library_test.cpp
  solver/checkpoint/checkpoint_test.cpp
  solver/checkpoint/fault_test.cpp
  solver/dense/engine_test.cpp
  solver/dense/kernel_test.cpp
  solver/diagram/depth_and_from_test.cpp
  solver/diagram/engine_test.cpp
  solver/diagram/operation_cache_test.cpp
  solver/diagram/scale_test.cpp
  solver/digest_test.cpp
  solver/frontier/compact_test.cpp
  solver/frontier/engine_test.cpp
  solver/graph/colouring_test.cpp
  solver/runtime/buffer_test.cpp
  solver/runtime/machine_test.cpp
  solver/runtime/parallel_test.cpp
  solver/search/alpha_beta_test.cpp
  solver/search/checkpoints_test.cpp
  solver/search/search_test.cpp
  solver/search/sums_test.cpp
  solver/theory_test.cpp
  solver/value/evaluator_test.cpp
  solver/verify_test.cpp
  tools/play/play_test.cpp
  tools/play/progress_search_test.cpp
  tools/suite/grade_test.cpp
  tools/suite/labeller_test.cpp
  tools/suite/resumed_selection_test.cpp
  tools/suite/round_test.cpp
  tools/suite/selection_test.cpp)
# The tests are many and short, so a unity build joins them across folders.
if(NOT POSDB_WHOLE_UNITS)
  set_target_properties(posdb_tests PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 16)
endif()
target_link_libraries(posdb_tests PRIVATE posdb_test_support posdb_api GTest::gmock_main)
posdb_discover_tests(posdb_tests)

# Compiling under the sanitizers is slow, so the engines' tests can be built without the others.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  get_target_property(engine_tests posdb_tests SOURCES)
  list(FILTER engine_tests INCLUDE REGEX "^solver/")
  list(FILTER engine_tests EXCLUDE REGEX "^solver/(graph|value)/")
  add_executable(posdb_engine_tests)
  posdb_sources(posdb_engine_tests ${engine_tests})
  target_link_libraries(posdb_engine_tests PRIVATE posdb_test_support GTest::gmock_main)
  posdb_discover_tests(posdb_engine_tests TEST_PREFIX Engines.)
endif()

add_executable(posdb_toy tools/cli/toy_program.cpp)
target_link_libraries(posdb_toy PRIVATE posdb_cli)

if(TARGET posdb_mpi_communicator)
  add_executable(posdb_exchange_check tools/mpi/exchange_check.cpp)
  target_link_libraries(posdb_exchange_check PRIVATE posdb_mpi_communicator)
endif()

add_subdirectory(fuzz)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_subdirectory(races)
endif()

# For the manual's examples and the linter; a test also builds them against the installed package.
foreach(example openings endgames)
  add_executable(${example} ${PROJECT_SOURCE_DIR}/examples/library/${example}.cpp)
  target_link_libraries(${example} PRIVATE posdb::posdb)
endforeach()

# Debian's Python packages belong to the system's interpreter, which may not be first on the path.
find_program(POSDB_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND ${POSDB_PYTHON} -B -m pytest -q -rfEs --tb=short -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT POSDB=$<TARGET_FILE:posdb> TIMEOUT 1200
    SKIP_RETURN_CODE 77) # See conftest.py.
endforeach()
