add_library(posdb_tools STATIC)
posdb_sources(posdb_tools
  judge/child_process.cpp
  judge/contestant.cpp
  judge/game_setting.cpp
  judge/gtp_contestant.cpp
  judge/process_tree.cpp
  judge/question.cpp
  judge/referee.cpp
  judge/report.cpp
  judge/scorecard.cpp
  judge/text_report.cpp
  judge/usage.cpp
  play/gtp_engine.cpp
  play/match.cpp
  play/player.cpp
  play/progress_search.cpp
  suite/candidates.cpp
  suite/diagram_space.cpp
  suite/example_filter.cpp
  suite/filters.cpp
  suite/grade.cpp
  suite/labeller.cpp
  suite/picker.cpp
  suite/quotas.cpp
  suite/reachable_space.cpp
  suite/round.cpp
  suite/section_space.cpp
  suite/selection.cpp
  suite/selector.cpp)
target_link_libraries(posdb_tools PUBLIC posdb_solver)

add_subdirectory(web)
add_subdirectory(cli)
if(MPI_CXX_FOUND)
  add_subdirectory(mpi)
endif()
