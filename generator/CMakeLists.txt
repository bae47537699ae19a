add_library(posdb_generator STATIC)
posdb_sources(posdb_generator
  encoding/board.cpp
  encoding/cell_encoder.cpp
  encoding/encoder.cpp
  encoding/heap_encoder.cpp
  encoding/tier_counts.cpp
  games/colouring.cpp
  games/hex.cpp
  games/line_game.cpp
  games/nim.cpp
  games/placement_game.cpp
  games/registry.cpp
  graph/families.cpp
  graph/graph.cpp
  rules/game.cpp
  rules/game_tree.cpp
  rules/oracle.cpp
  rules/vertex_order.cpp
  sampling/random.cpp
  sampling/random_graphs.cpp
  search/endgame.cpp
  symmetry/canonical.cpp
  symmetry/line_symmetries.cpp
  value/canonical_form.cpp
  value/dyadic.cpp
  value/thermograph.cpp
  value/values.cpp)
target_include_directories(posdb_generator PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(posdb_generator PUBLIC Boost::headers fmt::fmt)
