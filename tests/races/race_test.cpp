#include <atomic>

#include "solver/runtime/buffer.h"
#include "solver/runtime/parallel.h"
#include "solver/value/calculator.h"
#include "solver/verify.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

TEST(Races, NoneInTheLockFreeTablesOfASolveOrAProof) {
  for (const char* name : {"hex:5x4", "col:grid:4x4", "nodekayles:grid:5x4"}) {
    const GamePtr game = parse_game(name);
    const Bytes bytes =
        table_bytes(*game, {.resources = {.threads = 6}, .work = {.interval = 0.05}});
    EXPECT_TRUE(bytes == table_bytes(*game, {.resources = {.threads = 1}}));
    EXPECT_NO_THROW(verify(*table_from(bytes), {.resources = {.threads = 6}, .deep = true}));
  }
}

TEST(Races, NoneInASearch) {
  for (const char* name : {"hex:5x5", "mnk:4,4,4"}) {
    const GamePtr game = parse_game(name);
    MemoryBudget budget(1 << 20);
    search::Searcher searcher(*game, budget);
    const Position position = after(game->start(), {0, kLeft});
    with_threads(6, [&] {
      EXPECT_EQ(searcher.outcome(position, {JobControl{}, UINT64_MAX, 6}),
                Solved(name).table().outcome(position));
    });
  }
}

TEST(Races, NoneInTheValuesOfOnePosition) {
  const JobControl control;
  for (const char* name : {"snort:path:14", "col:grid:3x5", "nodekayles:grid:4x5"}) {
    const GamePtr game = parse_game(name);
    value::Calculator calculator(64 << 20, control, 6);
    with_threads(6, [&] {
      EXPECT_EQ(calculator.values().outcome(calculator.value(game, game->start())),
                Solved(name).table().header().start);
    });
  }
}

TEST(Races, NoneWithLargeIds) {
  const GamePtr game = parse_game("hex:5x4");
  EXPECT_TRUE(
      table_bytes(*game, {.resources = {.threads = 6}, .first_node = std::uint64_t{1} << 33}) ==
      table_bytes(*game, {.resources = {.threads = 1}}));
}

TEST(Races, NoneInASweepOfFrontiersOrItsProof) {
  for (const bool misere : {false, true}) {
    const GamePtr game = parse_game("mnk:5,3,3", {.misere = misere});
    JobOptions options{
        .resources = {.threads = 6}, .engine = "frontier", .work = {.interval = 0.01}};
    const Bytes bytes = table_bytes(*game, options);
    options.resources.threads = 1;
    EXPECT_TRUE(bytes == table_bytes(*game, options));
    EXPECT_NO_THROW(verify(*table_from(bytes), {.resources = {.threads = 6}, .deep = true}));
  }
}

TEST(Races, NoneInTheRoundsOfADenseTableOrItsProof) {
  for (const char* name : {"quixo:3", "clobber:4x3", "toads:12"}) {
    const GamePtr game = parse_game(name);
    const Bytes bytes = table_bytes(
        *game, {.resources = {.threads = 6}, .depth = true, .work = {.interval = 0.01}});
    EXPECT_TRUE(bytes == table_bytes(*game, {.resources = {.threads = 1}, .depth = true}));
    EXPECT_NO_THROW(verify(*table_from(bytes), {.resources = {.threads = 6}, .deep = true}));
  }
}

TEST(Races, NoneInAskingWhetherACheckpointIsDueWhileOneIsSaved) {
  const auto files = make_memory_file_system();
  Workspace workspace(*files, "t", {.interval = 1e-6}, {});
  with_threads(6, [&] {
    parallel_each(6, [&](std::size_t thread) {
      for (int i = 0; i < 100; ++i) {
        if (workspace.due() || thread != 0) continue;
        workspace.save([] { return [] { return Checkpoint{}; }; });
      }
      if (thread == 0) workspace.save([] { return [] { return Checkpoint{}; }; });
    });
  });
  EXPECT_TRUE(workspace.has_checkpoint());
}

TEST(Races, NoTwoThreadsGetTheLastOfABudget) {
  MemoryBudget budget(100);
  std::atomic<int> holders = 0;
  std::atomic<int> overdrafts = 0;
  with_threads(6, [&] {
    parallel_each(60'000, [&](std::size_t /*i*/) {
      try {
        const Buffer<std::byte> block(budget, 60);
        overdrafts += static_cast<int>(++holders > 1);
        --holders;
      } catch (const OutOfMemory&) {
        return;
      }
    });
  });
  EXPECT_EQ(overdrafts, 0);
  EXPECT_EQ(budget.room(), 100);
}

TEST(Races, NoneInACacheOfChunksThatIsTooSmall) {
  for (const char* name : {"hex:4", "mnk:4,3,3"}) {
    const auto files = make_memory_file_system();
    generate(*parse_game(name), *files, "t", {.resources = {.threads = 1}});
    const TableReader roomy(*files, "t");
    const TableReader cramped(*files, "t", {.cache_bytes = 4000});
    with_threads(6, [&] {
      parallel_each(600, [&](std::size_t seed) {
        Random random(seed);
        const Position position = random_position(roomy.game(), random);
        EXPECT_EQ(cramped.outcome(position), roomy.outcome(position));
      });
    });
  }
}

}  // namespace
}  // namespace posdb
