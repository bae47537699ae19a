find_package(benchmark REQUIRED)

posdb_sources(sources bench)
add_executable(posdb_bench ${sources})
target_link_libraries(posdb_bench PRIVATE posdb_api benchmark::benchmark_main)
