find_package(benchmark REQUIRED)

add_executable(posdb_bench)
posdb_add_folder(posdb_bench bench)
target_link_libraries(posdb_bench PRIVATE posdb_api benchmark::benchmark_main)
