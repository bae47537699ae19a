add_library(posdb_solver STATIC)
posdb_sources(posdb_solver
  checkpoint/checkpoint.cpp
  checkpoint/result_log.cpp
  checkpoint/spill_file.cpp
  checkpoint/workspace.cpp
  diagram/engine.cpp
  diagram/finish/first_met.cpp
  diagram/finish/level_writer.cpp
  diagram/finish/path_counts.cpp
  diagram/finish/proof.cpp
  diagram/forecast.cpp
  diagram/growth.cpp
  diagram/solve/retrograde.cpp
  diagram/solve/endings.cpp
  diagram/solve/span.cpp
  diagram/solve/step.cpp
  diagram/store/worker_pool.cpp
  diagram/store/forest.cpp
  diagram/store/journal.cpp
  diagram/store/levels.cpp
  diagram/store/operation_cache.cpp
  diagram/store/operations.cpp
  diagram/store/progress.cpp
  diagram/store/record_set.cpp
  diagram/store/storage.cpp
  engines.cpp
  exhaustive.cpp
  frontier/block_solver.cpp
  frontier/cut.cpp
  frontier/engine.cpp
  frontier/forecast.cpp
  frontier/packed_runs.cpp
  frontier/point_sampler.cpp
  frontier/progress.cpp
  frontier/ranks.cpp
  frontier/read_ahead.cpp
  frontier/partition.cpp
  frontier/solved_tier.cpp
  frontier/sweep.cpp
  frontier/tier_index.cpp
  generate.cpp
  graph/clique.cpp
  graph/colouring.cpp
  graph/game_chromatic.cpp
  job/forecast.cpp
  method.cpp
  plain/plain_solver.cpp
  runtime/machine.cpp
  runtime/memory_budget.cpp
  runtime/resources.cpp
  runtime/watch.cpp
  search/hex/circuit.cpp
  search/hex/hex_prover.cpp
  search/lines_prover.cpp
  search/rules_prover.cpp
  search/searcher.cpp
  solve.cpp
  value/calculator.cpp
  value/evaluator.cpp
  value/expression_tree.cpp
  value/graph_evaluator.cpp
  value/graph_sweep.cpp
  value/region_evaluator.cpp
  value/value_oracle.cpp
  verify.cpp
  ALONE
  frontier/kernel.cpp # It includes itself for each instruction set.
  runtime/parallel.cpp # The race tests replace it, and a benchmark these two.
  runtime/safepoint.cpp)
target_link_libraries(posdb_solver PUBLIC posdb_formats PRIVATE Boost::serialization TBB::tbb)
target_include_directories(posdb_solver SYSTEM PRIVATE ${posdb_hwy_INCLUDE_DIRS})
# Fused multiplies would order the moves, and so count the nodes, differently on some processors.
target_compile_options(posdb_solver PRIVATE -ffp-contract=off)
