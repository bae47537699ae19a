add_library(posdb_cli STATIC)
posdb_sources(posdb_cli
  commands/answerer.cpp
  commands/baseline.cpp
  commands/compare.cpp
  commands/export.cpp
  commands/generate.cpp
  commands/graph.cpp
  commands/gtp.cpp
  commands/info.cpp
  commands/judge.cpp
  commands/output.cpp
  commands/play.cpp
  commands/play_sum.cpp
  commands/query.cpp
  commands/selecting.cpp
  commands/serve.cpp
  commands/show.cpp
  commands/solve.cpp
  commands/sources.cpp
  commands/sweep.cpp
  commands/tree.cpp
  commands/value.cpp
  commands/verify.cpp
  console/command.cpp
  console/command_line.cpp
  console/console.cpp
  console/progress_line.cpp
  console/supervisor.cpp
  program.cpp)
target_link_libraries(posdb_cli PUBLIC posdb_server PRIVATE CLI11::CLI11)
target_compile_definitions(posdb_cli PRIVATE POSDB_VERSION="${PROJECT_VERSION}")
target_compile_options(posdb_cli PRIVATE ${POSDB_FRONT_FLAGS})

add_executable(posdb main.cpp)
target_link_libraries(posdb PRIVATE posdb_cli)
set_target_properties(posdb PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
