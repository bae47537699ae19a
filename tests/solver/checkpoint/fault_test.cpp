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

  /// The most steps that a resumed job takes to get back to where it was.
  static constexpr int kRepeated = 2;

  /// Each checkpoint follows a step of the job, so they measure its work.
  static bool is_save(std::string_view action, const std::string& path) {
    return action == "rename" && path.ends_with(".checkpoint");
  }

  bool has_whole_table(FaultyFileSystem& files) const {
    const std::string partial = std::string(kPath) + ".partial";
    return files.exists(partial) && read_all(files, partial) == new_bytes;
  }

  /// Runs the job again, and returns the checkpoints that it saved.
  int saves_to_finish(FaultyFileSystem& files) const {
    const Bytes found = read_all(files, kPath);
    EXPECT_TRUE(found == old_bytes || found == new_bytes);
    const bool was_finished = has_whole_table(files);
    int saves = 0;
    files.before = [&](std::string_view action, const std::string& path) {
      saves += static_cast<int>(is_save(action, path));
      EXPECT_FALSE(was_finished && action == "write") << path;
    };
    generate(*game, files, kPath, options);
    files.before = FaultyFileSystem().before;
    EXPECT_TRUE(read_all(files, kPath) == new_bytes);
    EXPECT_THAT(files.paths(), testing::ElementsAre(kPath));
    return saves;
  }

  /// A second run must finish, without doing again what so many checkpoints have saved.
  void expect_recovery(FaultyFileSystem& files, int saved) const {
    EXPECT_LE(saves_to_finish(files), whole_saves - saved + kRepeated) << "after " << saved;
  }

  /// Fails the nth step of a run, and with `for_good` all after it. Returns the checkpoints that it
  /// saved, or nothing if it has fewer steps.
  static std::optional<int> fail_at(int nth, bool for_good, FaultyFileSystem& files,
                                    const std::function<void()>& run) {
    int steps = 0;
    int saves = 0;
    files.before = [&](std::string_view action, const std::string& path) {
      if (++steps == nth || (for_good && steps > nth))
        throw FileError(path + ": a fault at " + std::string(action));
      saves += static_cast<int>(is_save(action, path));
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
    return steps >= nth ? std::optional(saves) : std::nullopt;
  }

  struct Wreck {
    std::unique_ptr<FaultyFileSystem> files;
    int saved;
  };

  /// Runs the job, and keeps what a power cut and a kill would leave at each step.
  std::vector<Wreck> wrecks() const {
    const auto files = with_old_table();
    std::vector<Wreck> left;
    int saves = 0;
    files->before = [&](std::string_view action, const std::string& path) {
      left.push_back({files->after_power_cut(), saves});
      left.push_back({files->after_kill(), saves});
      saves += static_cast<int>(is_save(action, path));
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
  const int whole_saves = saves_to_finish(*with_old_table());
};

TEST_P(Faults, AtEveryStepOfAJobGiveAnErrorAndKeepItsWork) {
  ASSERT_GT(whole_saves, 2 * kRepeated);
  for (const bool for_good : {false, true}) {
    int nth = 1;
    for (auto files = with_old_table();
         const auto saved =
             fail_at(nth, for_good, *files, [&] { generate(*game, *files, kPath, options); });
         files = with_old_table(), ++nth) {
      EXPECT_TRUE(read_all(*files, kPath) == old_bytes);
      expect_recovery(*files, *saved);
    }
    EXPECT_GT(nth, 40);
  }
}

TEST_P(Faults, AtEveryStepOfAResumedJobDoTheSame) {
  const auto all = wrecks();
  for (const Wreck* wreck : {&all[all.size() / 2], &all.back()}) {
    int nth = 1;
    for (auto files = wreck->files->after_kill();
         fail_at(nth, false, *files, [&] { generate(*game, *files, kPath, options); });
         files = wreck->files->after_kill(), ++nth)
      expect_recovery(*files, wreck->saved);
    EXPECT_GT(nth, 8);
  }
}

TEST_P(Faults, APowerCutOrAKillAtAnyStepLosesNoWork) {
  for (const Wreck& wreck : wrecks()) expect_recovery(*wreck.files, wreck.saved);
}

TEST_P(Faults, AtTheLastRenameKeepTheTableThoughNoCheckpointWasDue) {
  const auto files = with_old_table();
  files->before = [](std::string_view action, const std::string& path) {
    if (action == "rename") throw FileError(path + ": a fault");
  };
  JobOptions quick = options;
  quick.work.interval = 1e9;
  EXPECT_THAT([&] { generate(*game, *files, kPath, quick); },
              Fails<FileError>("t.posdb: a fault; the finished file is t.posdb.partial"));
  EXPECT_THAT([&] { generate(*parse_game("tictactoe"), *files, kPath, options); },
              Fails<DamagedFile>("t.posdb.partial: is a finished table of another game"));
  const auto found = files->after_power_cut();
  EXPECT_TRUE(has_whole_table(*found));
  EXPECT_EQ(saves_to_finish(*found), 0);
}

TEST_P(Faults, InATableThatLooksFinishedAreNotCommitted) {
  const auto files = with_old_table();
  Bytes damaged = new_bytes;
  damaged[20] ^= 1;
  write_all(*files, "t.posdb.partial", damaged);
  EXPECT_EQ(saves_to_finish(*files), whole_saves);
}

TEST_P(Faults, AtEveryStepOfADeepCheckKeepItsWork) {
  const auto table = table_from(new_bytes);
  const auto check_on = [&](FaultyFileSystem& files) {
    verify(*table, {.resources = {.threads = 1},
                    .deep = true,
                    .sample = 100,
                    .work = {.folder = "w", .interval = 0},
                    .files = &files});
  };
  const auto saves_on = [&](FaultyFileSystem& files) {
    int saves = 0;
    files.before = [&](std::string_view action, const std::string& path) {
      saves += static_cast<int>(is_save(action, path));
    };
    check_on(files);
    EXPECT_THAT(files.paths(), testing::IsEmpty());
    return saves;
  };
  FaultyFileSystem unharmed;
  const int whole = saves_on(unharmed);
  for (int nth = 1;; ++nth) {
    FaultyFileSystem files;
    const auto saved = fail_at(nth, false, files, [&] { check_on(files); });
    if (!saved) break;
    EXPECT_LE(saves_on(files), whole - *saved + kRepeated) << "step " << nth;
  }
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
