# ThreadSanitizer cannot see into TBB. So the code that threads share is built again, over plain
# threads, and takes the place of the library's.
set(POSDB_WHOLE_UNITS ON)
add_executable(posdb_race_tests)
get_target_property(shared posdb_solver SOURCES)
list(FILTER shared INCLUDE REGEX "^(checkpoint|dense|diagram|frontier|runtime|search|value)/")
list(FILTER shared EXCLUDE REGEX "kernel|parallel")
list(TRANSFORM shared PREPEND ../../solver/)
get_target_property(readers posdb_formats SOURCES)
list(FILTER readers INCLUDE REGEX "^table/")
list(TRANSFORM readers PREPEND ../../formats/)
get_target_property(algebra posdb_generator SOURCES)
list(FILTER algebra INCLUDE REGEX "^value/")
list(TRANSFORM algebra PREPEND ../../generator/)
posdb_sources(posdb_race_tests ${shared} ${readers} ${algebra}
  ALONE plain_threads.cpp race_test.cpp ../../solver/dense/kernel.cpp ../../solver/frontier/kernel.cpp)
target_include_directories(posdb_race_tests SYSTEM PRIVATE ${posdb_hwy_INCLUDE_DIRS})
target_link_libraries(posdb_race_tests PRIVATE posdb_test_support
  Boost::serialization PkgConfig::posdb_xxhash PkgConfig::posdb_zstd TBB::tbb GTest::gmock_main)
target_compile_options(posdb_race_tests PRIVATE ${POSDB_FRONT_FLAGS} -fsanitize=thread)
# A library that is one unit brings its own copy of that code too. The linker keeps the first.
target_link_options(posdb_race_tests PRIVATE -fsanitize=thread LINKER:--allow-multiple-definition)

# Older ThreadSanitizers do not start where addresses are very random.
execute_process(COMMAND setarch -R true RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
if(NOT failed)
  set(launcher setarch -R)
endif()
add_test(NAME races COMMAND ${launcher} $<TARGET_FILE:posdb_race_tests>)
set_tests_properties(races PROPERTIES TIMEOUT 1200)
