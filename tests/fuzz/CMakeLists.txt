add_library(posdb_fuzz_targets OBJECT targets.cpp ../support/faulty_file_system.cpp)
target_link_libraries(posdb_fuzz_targets PUBLIC posdb_site)

add_executable(posdb_fuzz_tests seeded_test.cpp)
target_link_libraries(posdb_fuzz_tests PRIVATE posdb_fuzz_targets GTest::gtest_main)
posdb_discover_tests(posdb_fuzz_tests)

add_library(posdb_fuzz_entry OBJECT libfuzzer.cpp)
target_link_libraries(posdb_fuzz_entry PUBLIC posdb_site)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(posdb_fuzzer)
  target_link_libraries(posdb_fuzzer PRIVATE posdb_fuzz_entry posdb_fuzz_targets)
  target_link_options(posdb_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
