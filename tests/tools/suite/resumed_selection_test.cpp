#include "tests/support/faulty_file_system.h"
#include "tests/support/support.h"
#include "tools/suite/selection.h"

namespace posdb {
namespace {

class ResumedSelection : public testing::Test {
 protected:
  /// The rows; or nothing if it was stopped, as it made its nth checkpoint.
  std::optional<std::string> rows(const TableReader& table, const suite::Selection& selection,
                                  int nth, bool saves = true) {
    const auto control = std::make_shared<JobControl>();
    files.before = [this, control, nth](std::string_view action,
                                        const std::string& /*path*/) mutable {
      checkpoints += static_cast<int>(action == "rename");
      if (action == "rename" && --nth == 0) control->stop();
    };
    Workspace workspace(files, "t", {.interval = 0}, suite::identity(table, selection));
    const ExampleWriter writer(table.game(), RowFormat::Tsv, suite::columns_of(table, selection));
    std::optional<std::string> text = "";
    const auto prepare = [&](std::span<const Example> examples) -> std::function<void()> {
      return [&, lines = writer.lines(examples)] { *text += lines; };
    };
    try {
      run_job({.threads = 1 + checkpoints % 2}, [&](MemoryBudget& budget, JobControl& /*own*/) {
        std::optional<ResultLog> log;
        if (saves) log.emplace(workspace, workspace.load(), *control);
        select_in_runs(table, selection, budget, *control, prepare, log ? &*log : nullptr);
      });
      workspace.discard();
    } catch (const Stopped&) {
      text.reset();
    }
    return text;
  }

  void expect_same_in_slots(const std::string& name, const suite::Selection& selection) {
    const Solved solved(name);
    const std::optional<std::string> expected = rows(solved.table(), selection, 0, false);
    checkpoints = 0;
    EXPECT_EQ(rows(solved.table(), selection, 0), expected) << name;
    const int steps = std::exchange(checkpoints, 0);
    // Each slot saves two steps, so it gets to the end only if it does none twice.
    std::optional<std::string> found;
    int slots = 0;
    while (!(found = rows(solved.table(), selection, 2))) ASSERT_LE(++slots, steps / 2) << name;
    EXPECT_GT(slots, 0) << name;
    EXPECT_EQ(found, expected) << name;
    EXPECT_THAT(files.paths(), testing::IsEmpty());
  }

  FaultyFileSystem files;
  int checkpoints = 0;
};

TEST_F(ResumedSelection, KeepsTheRoutesOfPieces) {
  expect_same_in_slots("amazons:3x3", {.sample = 1000, .reachable = true, .with_options = true});
}

TEST_F(ResumedSelection, GivesTheRowsOfOneThatWasNotStopped) {
  expect_same_in_slots("tictactoe", {.reachable = true, .with_options = true});
  expect_same_in_slots("tictactoe", {.sample = 9,
                                     .per_tier = true,
                                     .with_options = true,
                                     .balanced = true,
                                     .with_difficulty = true});
  expect_same_in_slots("cram:3x4", {.sample = 400, .with_options = true});
}

TEST_F(ResumedSelection, KeepsThePlayoutsItHasSeenAndTheirMovesAndNodes) {
  expect_same_in_slots("tictactoe",
                       {.sample = 300, .with_options = true, .playouts = true, .with_nodes = true});
}

TEST_F(ResumedSelection, KeepsItsCountsAndItsPlaceAmongRandomDraws) {
  expect_same_in_slots("col:path:70", {.sample = 500});  // Rare, and too many to number.
}

TEST_F(ResumedSelection, TrustsNeitherAnotherSelectionNorADamagedLog) {
  const Solved solved("hex:3");
  const suite::Selection selection{.sample = 1000};
  ASSERT_FALSE(rows(solved.table(), selection, 2));
  EXPECT_THAT([&] { rows(solved.table(), {.sample = 1000, .seed = 2}, 0); },
              Fails<DamagedFile>("other options"));
  files.claim("t.work/t.log0")->write(20, Bytes{0xFF});
  EXPECT_THAT([&] { rows(solved.table(), selection, 0); }, Fails<DamagedFile>("log0: is damaged"));
}

}  // namespace
}  // namespace posdb
