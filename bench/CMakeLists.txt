find_package(benchmark REQUIRED)

add_executable(posdb_bench)
posdb_sources(posdb_bench
  checkpoints.cpp
  encoders.cpp
  generation.cpp
  library.cpp
  queries.cpp
  values.cpp
  vertex_order.cpp)
target_link_libraries(posdb_bench PRIVATE posdb_api benchmark::benchmark_main)
