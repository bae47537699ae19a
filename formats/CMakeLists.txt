add_library(posdb_formats STATIC)
posdb_sources(posdb_formats
  graph/adjacency_list.cpp
  graph/dimacs.cpp
  graph/edge_header.cpp
  graph/edge_list.cpp
  graph/edge_rows.cpp
  graph/foreign.cpp
  graph/gml.cpp
  graph/graph6.cpp
  graph/graph_builder.cpp
  graph/graph_file.cpp
  graph/graph_name.cpp
  graph/graph_text.cpp
  graph/konect.cpp
  graph/lgl.cpp
  graph/links.cpp
  graph/literal.cpp
  graph/literal_syntax.cpp
  graph/matrix.cpp
  graph/matrix_market.cpp
  graph/metis.cpp
  graph/node_link.cpp
  graph/pajek.cpp
  graph/tgf.cpp
  io/disk.cpp
  io/memory_file_system.cpp
  io/staged_file.cpp
  notation/claim.cpp
  notation/explanation.cpp
  notation/expression.cpp
  notation/game_name.cpp
  notation/lines_file.cpp
  notation/move_list.cpp
  notation/notation.cpp
  notation/pasted.cpp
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
  ALONE graph/boost_formats.cpp report/npz.cpp)
target_link_libraries(posdb_formats
  PUBLIC posdb_generator nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::posdb_minizip PkgConfig::posdb_utf8proc PkgConfig::posdb_xxhash
    PkgConfig::posdb_zstd)

# Boost.Graph's shared library loads ICU, which adds an eighth to the time of a small job. So
# programs take its archives, where it has them. Those cannot go into a shared library.
get_target_property(boost_graph Boost::graph LOCATION)
cmake_path(GET boost_graph PARENT_PATH boost_folder)
set(graph_archive ${boost_folder}/libboost_graph.a)
set(regex_archive ${boost_folder}/libboost_regex.a)
if(EXISTS ${graph_archive} AND EXISTS ${regex_archive})
  set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
  target_link_libraries(posdb_formats INTERFACE
    $<IF:${is_program},${graph_archive},Boost::graph> $<${is_program}:${regex_archive}>)
else()
  target_link_libraries(posdb_formats PRIVATE Boost::graph)
endif()
