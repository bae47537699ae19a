#include "formats/io/staged_file.h"
#include "solver/verify.h"
#include "tests/support/faulty_file_system.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

/// A small job that replaces an older table, and saves a checkpoint at every chance.
class Faults : public testing::TestWithParam<Kind> {
 protected:
  static constexpr const char* kPath = "t.posdb";

  std::unique_ptr<FaultyFileSystem> with_old_table() const {
    auto files = std::make_unique<FaultyFileSystem>();
    write_file(*files, kPath, old_bytes);
    return files;
  }

  void expect_recovery(FaultyFileSystem& files) const {
    const Bytes found = read_all(files, kPath);
    EXPECT_TRUE(found == old_bytes || found == new_bytes);
    generate(*game, files, kPath, options);
    EXPECT_TRUE(read_all(files, kPath) == new_bytes);
    EXPECT_THAT(files.paths(), testing::ElementsAre(kPath));
  }

  /// Fails the nth step of a run, and with `for_good` all after it. Returns whether it has that
  /// many.
  static bool fail_at(int nth, bool for_good, FaultyFileSystem& files,
                      const std::function<void()>& run) {
    int steps = 0;
    files.before = [&](std::string_view action, const std::string& path) {
      if (++steps == nth || (for_good && steps > nth))
        throw FileError(path + ": a fault at " + std::string(action));
    };
    std::string error;
    try {
      run();
    } catch (const FileError& thrown) {
      error = thrown.what();
    }
    files.before = FaultyFileSystem().before;
    EXPECT_EQ(error.find(": a fault at") != std::string::npos, steps >= nth)
        << "step " << nth << ": " << error;
    return steps >= nth;
  }

  /// Runs the job, and keeps what a power cut and a kill would leave at each step.
  std::vector<std::unique_ptr<FaultyFileSystem>> wrecks() const {
    const auto files = with_old_table();
    std::vector<std::unique_ptr<FaultyFileSystem>> left;
    files->before = [&](std::string_view /*action*/, const std::string& /*path*/) {
      left.push_back(files->after_power_cut());
      left.push_back(files->after_kill());
    };
    generate(*game, *files, kPath, options);
    EXPECT_TRUE(read_all(*files->after_power_cut(), kPath) == new_bytes);
    return left;
  }

  const GamePtr game = parse_game("mnk:3,2,3");
  const JobOptions options =
      for_kind(GetParam(), {.resources = {.threads = 1}, .replace = true, .work = {.interval = 0}});
  const Bytes old_bytes = table_bytes(*parse_game("hex:2"));
  const Bytes new_bytes = table_bytes(*game, options);
};

TEST_P(Faults, AtEveryStepOfAJobGiveAnErrorAndHarmNothing) {
  for (const bool for_good : {false, true}) {
    int nth = 1;
    for (auto files = with_old_table();
         fail_at(nth, for_good, *files, [&] { generate(*game, *files, kPath, options); });
         files = with_old_table(), ++nth) {
      EXPECT_TRUE(read_all(*files, kPath) == old_bytes);
      expect_recovery(*files);
    }
    EXPECT_GT(nth, 40);
  }
}

TEST_P(Faults, AtEveryStepOfAResumedJobDoTheSame) {
  const auto all = wrecks();
  FaultyFileSystem& halfway = *all[all.size() / 2];
  ASSERT_TRUE(halfway.exists("t.posdb.work/t.posdb.checkpoint"));
  int nth = 1;
  for (auto files = halfway.after_kill();
       fail_at(nth, false, *files, [&] { generate(*game, *files, kPath, options); });
       files = halfway.after_kill(), ++nth)
    expect_recovery(*files);
  EXPECT_GT(nth, 20);
}

TEST_P(Faults, APowerCutOrAKillAtAnyStepLosesNoTable) {
  for (const auto& files : wrecks()) expect_recovery(*files);
}

TEST_P(Faults, AtEveryReadOfATableGiveAnError) {
  FaultyFileSystem files;
  write_file(files, kPath, new_bytes);
  int nth = 1;
  while (fail_at(nth, false, files, [&] {
    verify(TableReader(files, kPath), {.resources = {.threads = 1}, .deep = true, .sample = 20});
  }))
    ++nth;
  EXPECT_GT(nth, 8);
}

TEST_P(Faults, OfTimingNeverChangeATable) {
  const GamePtr larger = parse_game(GetParam() == Kind::Diagram ? "hex:4" : "mnk:7,2,3");
  const Bytes first = table_bytes(*larger, for_kind(GetParam(), {.resources = {.threads = 1}}));
  for (int run = 0; run < 200; ++run)
    ASSERT_TRUE(table_bytes(*larger, for_kind(GetParam(),
                                              {.resources = {.threads = 3 + run % 14}})) == first);
}

INSTANTIATE_TEST_SUITE_P(Kinds, Faults, kEveryKind, name_of_kind);

}  // namespace
}  // namespace posdb
