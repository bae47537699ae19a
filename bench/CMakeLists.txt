find_package(benchmark REQUIRED)

add_executable(posdb_bench)
posdb_sources(posdb_bench
  checkpoints.cpp
  encoders.cpp
  export.cpp
  generation.cpp
  library.cpp
  queries.cpp
  search.cpp
  values.cpp
  vertex_order.cpp)
target_link_libraries(posdb_bench PRIVATE posdb_api posdb_tools benchmark::benchmark_main)

add_executable(posdb_parallelism critical_path/model.cpp critical_path/parallelism.cpp)
target_link_libraries(posdb_parallelism PRIVATE posdb_solver benchmark::benchmark_main)
