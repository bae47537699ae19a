#include "solver/search/checkpoints.h"

#include "tests/support/support.h"

namespace posdb {
namespace {

struct Slot {
  std::optional<search::Solution> found;
  std::uint64_t nodes;
};

/// One run, which goes on from any checkpoint, and is stopped if it needs more than so many nodes.
Slot search_slot(const Game& game, FileSystem& files, std::uint64_t most_nodes) {
  Workspace workspace(files, "search", {}, {});
  search::Checkpoints checkpoints(workspace, workspace.load());
  MemoryBudget budget(64 << 20);
  search::Searcher searcher(game, budget);
  checkpoints.restore(searcher);
  const std::uint64_t before = searcher.nodes();
  JobControl control;
  std::optional<search::Solution> found;
  try {
    checkpoints.keep(searcher, control, [&](const JobControl& until) {
      found = searcher.solution(game.start(), Side::Left, {until, most_nodes});
      if (!found) control.stop();
      until.check();
    });
  } catch (const Stopped&) {
    EXPECT_TRUE(workspace.has_checkpoint());
  }
  return {found, searcher.nodes() - before};
}

TEST(SearchCheckpoints, LetSlotsThatAreTooShortFinishASearch) {
  for (const char* name :
       {"connect4:6x4", "domineering:5x4", "hex:4", "mnk:4,4,3", "clobber:4x3", "quixo:3"}) {
    const GamePtr game = parse_game(name);
    const Slot whole = search_slot(*game, *make_memory_file_system(), UINT64_MAX);
    const std::unique_ptr<FileSystem> files = make_memory_file_system();
    std::optional<search::Solution> found;
    int slots = 0;
    for (; !found && slots < 20; ++slots) found = search_slot(*game, *files, whole.nodes / 4).found;
    ASSERT_TRUE(found) << name;
    EXPECT_GT(slots, 1) << name;
    EXPECT_EQ(found.value().result, whole.found.value().result) << name;
    EXPECT_EQ(found.value().depth, whole.found.value().depth) << name;
  }
}

}  // namespace
}  // namespace posdb
