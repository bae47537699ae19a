add_library(posdb_formats STATIC)
posdb_sources(posdb_formats
  graph/dimacs.cpp
  graph/edge_list.cpp
  graph/graph6.cpp
  graph/graph_file.cpp
  graph/graph_name.cpp
  io/disk.cpp
  io/memory_file_system.cpp
  io/staged_file.cpp
  notation/claim.cpp
  notation/explanation.cpp
  notation/expression.cpp
  notation/game_name.cpp
  notation/lines_file.cpp
  notation/notation.cpp
  notation/position_list.cpp
  notation/sgf.cpp
  notation/sgf_syntax.cpp
  notation/value_text.cpp
  picture/cactus_plot.cpp
  picture/figure.cpp
  picture/graph_layout.cpp
  picture/panel.cpp
  picture/svg.cpp
  picture/terminal.cpp
  picture/thermograph_picture.cpp
  picture/tree_drawing.cpp
  picture/tree_picture.cpp
  report/answer.cpp
  report/answer_queue.cpp
  report/example.cpp
  report/summary.cpp
  report/training_set.cpp
  table/blocks.cpp
  table/chunk.cpp
  table/container.cpp
  table/diagram_layout.cpp
  table/frontier_layout.cpp
  table/header.cpp
  table/table_reader.cpp
  text/fields.cpp
  text/line_reader.cpp
  text/name_list.cpp
  text/sizes.cpp
  text/strings.cpp
  text/units.cpp
  ALONE report/npz.cpp)
target_link_libraries(posdb_formats
  PUBLIC posdb_generator nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::posdb_minizip PkgConfig::posdb_utf8proc
    PkgConfig::posdb_xxhash PkgConfig::posdb_zstd)
