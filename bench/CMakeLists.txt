find_package(benchmark REQUIRED)

add_executable(posdb_bench)
posdb_sources(posdb_bench
  checkpoints.cpp
  encoders.cpp
  export.cpp
  generation.cpp
  library.cpp
  moving_pieces.cpp
  queries.cpp
  search.cpp
  values.cpp
  vertex_order.cpp)
target_link_libraries(posdb_bench PRIVATE posdb_api posdb_tools benchmark::benchmark_main)
target_compile_definitions(posdb_bench PRIVATE POSDB_EXAMPLE_RULES="${PROJECT_SOURCE_DIR}/examples/rules")

add_executable(posdb_parallelism critical_path/model.cpp critical_path/parallelism.cpp)
target_link_libraries(posdb_parallelism PRIVATE posdb_solver benchmark::benchmark_main)
