#include "solver/verify.h"

#include "solver/diagram/store/progress.h"
#include "tests/support/faulty_file_system.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

bool same_results(const TableReader& one, const TableReader& other) {
  bool same = true;
  for_each_arrangement(one.game(), [&](const Position& position) {
    same &= one.outcome(position) == other.outcome(position);
  });
  return same;
}

/// Changes each byte of each data chunk under good checksums.
void expect_deep_check_finds_forgeries(const TableReader& table) {
  int wrong_tables = 0;
  for (std::size_t chunk = 0; chunk < table.container().chunks(); ++chunk) {
    for (std::size_t at = 0, size = 1; at < size; ++at) {
      const Bytes forged = forge(table, chunk, [&](Bytes& content) {
        size = content.size();
        content[at] ^= 1 << at % 2;
      });
      bool wrong = false;
      try {
        const auto other = table_from(forged);
        wrong = !same_results(table, *other);
        wrong_tables += static_cast<int>(wrong);
        verify(*other, {.resources = {.threads = 1}, .deep = true});
      } catch (const DamagedFile&) {
        continue;
      }
      EXPECT_FALSE(wrong) << table.header().game.name << ", chunk " << chunk << ", byte " << at;
    }
  }
  EXPECT_GT(wrong_tables, 0);
}

TEST(DeepVerify, FindsEveryWrongResultUnderGoodChecksums) {
  for (const char* name :
       {"hex:3x2", "mnk:3,2,3", "snort:path:5", "nodekayles:cycle:7", "nim:2,3,4"}) {
    expect_deep_check_finds_forgeries(Solved(name, false, {.engine = "diagram"}).table());
  }
  for (const bool misere : {false, true})
    expect_deep_check_finds_forgeries(Solved("mnk:3,2,3", misere, {.engine = "frontier"}).table());
}

/// The same results, under a header that says misère.
std::unique_ptr<TableReader> called_misere(const TableReader& table) {
  return table_from(forge(table, table.container().chunks(), [&](Bytes& content) {
    Header header = table.header();
    header.game.misere = true;
    content = encode(header);
  }));
}

TEST(Verify, FindsTheResultsOfOtherRulesThoughTheyAreCountedRightly) {
  const auto forged = called_misere(Solved("nim:3,4,5").table());
  EXPECT_NO_THROW(verify(*forged));
  EXPECT_THAT([&] { verify(*forged, {.deep = true}); }, Fails<DamagedFile>("does not follow"));
  EXPECT_THAT([&] { verify(*forged, {.sample = 1000}); }, Fails<DamagedFile>("it gives"));
}

/// Stops a check as it makes its nth checkpoint. Gives what it returns, if it ends before that.
std::optional<std::uint64_t> verify_until(int nth, const TableReader& table, VerifyOptions options,
                                          FaultyFileSystem& files) {
  JobControl control;
  files.before = [&](std::string_view action, const std::string& /*path*/) {
    if (action == "rename" && --nth == 0) control.stop();
  };
  options.resources.control = &control;
  options.work = {"work", 0};
  options.files = &files;
  try {
    return verify(table, options);
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

class ResumedProof : public testing::Test {
 protected:
  bool ends_before(int nth, const TableReader& table, int threads = 2) {
    return verify_until(nth, table, {.resources = {.threads = threads}, .deep = true}, files)
        .has_value();
  }

  /// Each slot gets a little further.
  void verify_in_slots(const TableReader& table) {
    while (!ends_before(3, table, 1 + slots % 3)) ASSERT_LT(++slots, 100);
  }

  FaultyFileSystem files;
  int slots = 0;
};

TEST_F(ResumedProof, EndsAndLeavesNoFile) {
  for (const char* name : {"hex:4x4", "col:grid:4x4", "cram:4x4"}) {
    slots = 0;
    verify_in_slots(Solved(name).table());
    EXPECT_GT(slots, 2) << name;
    EXPECT_THAT(files.paths(), testing::IsEmpty());
  }
}

TEST_F(ResumedProof, GoesOnWithItsCount) {
  using diagram::DiagramProgress;
  const Solved solved("hex:4x4");
  const auto phase_and_level = [&] {
    const std::vector<std::string> paths = files.paths();
    const auto path = std::ranges::find_if(
        paths, [](const std::string& one) { return one.ends_with(".checkpoint"); });
    const Checkpoint checkpoint = decode_checkpoint(read_all(files, *path));
    ByteReader in(checkpoint.progress);
    const DiagramProgress saved = DiagramProgress::read(in);
    return std::pair(saved.phase, saved.level);
  };
  ASSERT_FALSE(ends_before(3, solved.table()));
  EXPECT_THAT(phase_and_level(), testing::Pair(DiagramProgress::kCounting, 13));
  ASSERT_FALSE(ends_before(3, solved.table()));
  EXPECT_THAT(phase_and_level(), testing::Pair(DiagramProgress::kCounting, 10));
}

TEST_F(ResumedProof, StillFindsAWrongResult) {
  const auto forged = called_misere(Solved("nodekayles:path:16").table());
  EXPECT_THAT([&] { verify_in_slots(*forged); }, Fails<DamagedFile>("does not follow"));
  EXPECT_GT(slots, 0);
  EXPECT_THAT(files.paths(), testing::IsEmpty());
}

TEST_F(ResumedProof, TrustsNoCheckpointOfAnotherTable) {
  const Solved solved("nodekayles:path:16");
  ASSERT_FALSE(ends_before(3, *table_from(table_bytes(solved.game()))));
  EXPECT_THAT([&] { ends_before(0, *called_misere(solved.table())); },
              Fails<DamagedFile>("is the checkpoint of another"));
}

class ResumedSample : public testing::Test {
 protected:
  std::optional<std::uint64_t> slot(int threads, std::uint64_t seed = 1) {
    return verify_until(2, solved.table(),
                        {.resources = {.threads = threads}, .sample = kSample, .seed = seed},
                        files);
  }

  static constexpr std::uint64_t kSample = 13'000;
  Solved solved{"hex:2x3"};
  FaultyFileSystem files;
};

TEST_F(ResumedSample, ChecksEachPositionOnceWhateverTheThreads) {
  ASSERT_EQ(slot(1), std::nullopt);
  ASSERT_EQ(slot(2), std::nullopt);
  EXPECT_EQ(slot(1), verify(solved.table(), {.sample = kSample}));
  EXPECT_THAT(files.paths(), testing::IsEmpty());
}

TEST_F(ResumedSample, TrustsNoCheckpointOfAnotherSeed) {
  ASSERT_EQ(slot(1), std::nullopt);
  EXPECT_THAT([&] { slot(1, 2); }, Fails<DamagedFile>("is the checkpoint of another"));
}

TEST(VerifyBook, FindsAWrongResultThatHasGoodChecksums) {
  const auto book = table_from(table_bytes(*parse_game("hex:2"), {.opening = 1}));
  verify(*book, {.deep = true, .sample = 50});
  // The last record ends with its result and its depth.
  const auto forged = table_from(
      forge(*book, 0, [](Bytes& chunk) { chunk[chunk.size() - 2] = 2 - chunk[chunk.size() - 2]; }));
  verify(*forged);
  EXPECT_THAT([&] { verify(*forged, {.deep = true}); }, Fails<DamagedFile>("not what a search"));
  EXPECT_THAT([&] { verify(*forged, {.sample = 50}); }, Fails<DamagedFile>("where a search finds"));
}

}  // namespace
}  // namespace posdb
