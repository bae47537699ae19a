# ThreadSanitizer cannot see into TBB. So the code that threads share is built again, over plain
# threads, and takes the place of the library's.
add_executable(posdb_race_tests)
foreach(folder tests/races solver/checkpoint solver/diagram formats/table)
  posdb_add_folder(posdb_race_tests ${folder})
endforeach()
target_link_libraries(posdb_race_tests PRIVATE
  posdb_test_support Boost::serialization PkgConfig::xxhash PkgConfig::zstd GTest::gmock_main)
target_compile_options(posdb_race_tests PRIVATE -O1 -fsanitize=thread)
target_link_options(posdb_race_tests PRIVATE -fsanitize=thread)

# Older ThreadSanitizers do not start where addresses are very random.
execute_process(COMMAND setarch -R true RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
if(NOT failed)
  set(launcher setarch -R)
endif()
add_test(NAME races COMMAND ${launcher} $<TARGET_FILE:posdb_race_tests>)
set_tests_properties(races PROPERTIES TIMEOUT 1200)
