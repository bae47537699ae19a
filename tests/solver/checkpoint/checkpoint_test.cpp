#include "solver/verify.h"
#include "tests/support/faulty_file_system.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

const std::string kTable = "t.posdb";
const std::string kCheckpoint = "t.posdb.work/t.posdb.checkpoint";

class Checkpoints : public testing::TestWithParam<Kind> {
 protected:
  /// Stops the job at a step on its files.
  void stop_when(JobOptions with,
                 const std::function<bool(std::string_view, const std::string&)>& is_due) {
    JobControl control;
    with.resources.control = &control;
    files.before = [&](std::string_view action, const std::string& path) {
      if (is_due(action, path)) control.stop();
    };
    EXPECT_THROW(generate(*game, files, kTable, with), Stopped);
    files.before = FaultyFileSystem().before;
    EXPECT_FALSE(files.exists(kTable));
  }

  /// Stops the job as it makes its nth checkpoint.
  void stop_at(int nth, const JobOptions& with) {
    stop_when(with, [&](std::string_view action, const std::string& /*path*/) {
      return action == "rename" && --nth == 0;
    });
  }

  void run() { generate(*game, files, kTable, options); }

  const GamePtr game = parse_game(GetParam() == Kind::Diagram ? "hex:5x4" : "mnk:4,4,3");
  JobOptions options = for_kind(GetParam(), {.replace = true, .work = {.interval = 0}});
  FaultyFileSystem files;
};

TEST_P(Checkpoints, ResumeToTheSameBytesWithAnyThreads) {
  int resumed = 0;
  options.notify = [&](const std::string& news) {
    resumed += static_cast<int>(news.starts_with("resuming"));
  };
  for (const int threads : {1, 8, 2}) {
    options.resources.threads = threads;
    stop_at(2, options);
  }
  run();
  EXPECT_EQ(resumed, 3);
  EXPECT_TRUE(read_all(files, kTable) == table_bytes(*game, for_kind(GetParam())));
  EXPECT_THAT(files.paths(), testing::ElementsAre(kTable));
}

TEST_P(Checkpoints, SpareTheWorkThatIsDone) {
  const auto saves_in_a_run = [&] {
    int saves = 0;
    files.before = [&](std::string_view action, const std::string& /*path*/) {
      saves += static_cast<int>(action == "rename");
    };
    run();
    return saves;
  };
  const int whole = saves_in_a_run();
  files.before = FaultyFileSystem().before;
  files.remove(kTable);
  stop_at(whole / 2, options);
  EXPECT_LE(saves_in_a_run(), whole * 3 / 4);
}

TEST_P(Checkpoints, CanBeStoppedWhileTheyAreRead) {
  stop_at(6, options);
  int reads = 0;
  bool is_loaded = false;
  stop_when(options, [&](std::string_view action, const std::string& path) {
    is_loaded |= path == kCheckpoint;
    return action == "read" && is_loaded && path != kCheckpoint && ++reads == 1;
  });
  EXPECT_EQ(reads, 1);
  EXPECT_TRUE(files.exists(kCheckpoint));
  run();
  EXPECT_TRUE(read_all(files, kTable) == table_bytes(*game, for_kind(GetParam())));
}

TEST_P(Checkpoints, SurviveAStopWhileTheTableIsWritten) {
  int writes = 0;
  stop_when(options, [&](std::string_view action, const std::string& path) {
    return action == "write" && path == kTable + ".partial" && ++writes == 2;
  });
  EXPECT_TRUE(files.exists(kCheckpoint));
  run();
  EXPECT_TRUE(read_all(files, kTable) == table_bytes(*game, for_kind(GetParam())));
}

TEST_P(Checkpoints, OfAnotherJobAreNamedAndKept) {
  stop_at(3, options);
  EXPECT_THAT([&] { generate(*parse_game("tictactoe"), files, kTable, options); },
              Fails<DamagedFile>(kCheckpoint + ": is the checkpoint of another game"));
  EXPECT_TRUE(files.exists(kCheckpoint));
  run();
  EXPECT_TRUE(read_all(files, kTable) == table_bytes(*game, for_kind(GetParam())));
}

TEST_P(Checkpoints, ThatAreDamagedAreNamedAndNeverTrusted) {
  stop_at(6, options);
  for (const std::string& path : files.paths()) {
    const auto copy = files.after_kill();
    Bytes bytes = read_all(*copy, path);
    bytes[std::min<std::size_t>(bytes.size() / 2, 40)] ^= 4;
    write_all(*copy, path, bytes);
    EXPECT_THAT([&] { generate(*game, *copy, kTable, options); },
                Fails<DamagedFile>(path + ": is "));
    JobOptions afresh = options;
    afresh.restart = true;
    generate(*game, *copy, kTable, afresh);
    EXPECT_TRUE(read_all(*copy, kTable) == table_bytes(*game, for_kind(GetParam())));
  }
}

TEST_P(Checkpoints, OfAnEarlierReleaseAreRefusedAndKept) {
  stop_at(6, options);
  Bytes old = read_all(files, kCheckpoint);
  old[8] = 2;  // The version.
  old.resize(old.size() - 8);
  ByteWriter out;
  out.raw(old);
  out.fixed(checksum(old), 8);
  write_all(files, kCheckpoint, out.bytes());
  const auto before = files.after_kill();
  EXPECT_THAT([&] { run(); },
              Fails<DamagedFile>("only that release can resume it; give `restart`"));
  ASSERT_EQ(files.paths(), before->paths());
  for (const std::string& path : files.paths())
    EXPECT_TRUE(read_all(files, path) == read_all(*before, path)) << path;
  options.restart = true;
  run();
  EXPECT_THAT(files.paths(), testing::ElementsAre(kTable));
}

INSTANTIATE_TEST_SUITE_P(Kinds, Checkpoints, kEveryKind, name_of_kind);

TEST(PartialTables, OfAnEarlierReleaseAreRefusedAndKept) {
  FaultyFileSystem files;
  Bytes begun = read_all(disk(), POSDB_GOLDEN "/v1-frontier.posdb");
  begun.resize(begun.size() / 2);
  write_all(files, kTable + ".partial", begun);
  const GamePtr game = parse_game("tictactoe");
  EXPECT_THAT([&] { generate(*game, files, kTable); },
              Fails<DamagedFile>("earlier release of posdb; give `restart`"));
  EXPECT_TRUE(read_all(files, kTable + ".partial") == begun);
  generate(*game, files, kTable, {.restart = true});
  EXPECT_THAT(files.paths(), testing::ElementsAre(kTable));
}

TEST(WorkFiles, StayOnlyWhileACheckpointNamesThem) {
  FaultyFileSystem files;
  const std::string stem = "t.posdb.work/t.posdb.";
  write_all(files, stem + "notes", Bytes{1});
  {
    Workspace workspace(files, kTable, {.interval = 0}, {});
    for (const char* name : {"tier1", "tier2", "tier3"}) workspace.open(name);
    workspace.save([] { return [] { return Checkpoint{.files = {"tier1", "tier2"}}; }; });
    workspace.release("tier1");
    EXPECT_TRUE(files.exists(stem + "tier1"));
    workspace.save([] { return [] { return Checkpoint{.files = {"tier2"}}; }; });
    const auto temporary = workspace.temporary_file();
    EXPECT_THAT(files.paths(), testing::UnorderedElementsAre(kCheckpoint, stem + "notes",
                                                             stem + "tier2", stem + "tier3"));
  }
  EXPECT_THAT(files.paths(),
              testing::UnorderedElementsAre(kCheckpoint, stem + "notes", stem + "tier2"));
}

TEST(CompactCheckpoints, CannotBecomeFullTables) {
  const GamePtr game = parse_game("mnk:4,3,3");
  FaultyFileSystem files;
  std::unique_ptr<FaultyFileSystem> wreck;
  files.before = [&](std::string_view /*action*/, const std::string& /*path*/) {
    if (!wreck && files.exists(kCheckpoint)) wreck = files.after_kill();
  };
  generate(*game, files, kTable, for_kind(Kind::Compact, {.work = {.interval = 0}}));
  EXPECT_THAT([&] { generate(*game, *wreck, kTable, {.engine = "frontier", .full = true}); },
              Fails<DamagedFile>("is the checkpoint of a compact table"));
  generate(*game, *wreck, kTable, {.engine = "frontier"});
  EXPECT_TRUE(read_all(*wreck, kTable) == read_all(files, kTable));
}

TEST(Memory, TheFrontierEngineSpillsTwoTiersAtMostAndResumesFromThem) {
  const GamePtr game = parse_game("mnk:5,4,4");
  const JobOptions cramped{.resources = {.threads = 2, .memory = 24 << 20},
                           .work = {.interval = 1e9}};
  const auto is_spill = [](const std::string& path) {
    return path.find(".spill") != std::string::npos;
  };
  FaultyFileSystem files;
  std::unique_ptr<FaultyFileSystem> wreck;
  files.before = [&](std::string_view action, const std::string& path) {
    if (action != "write") return;
    EXPECT_LE(std::ranges::count_if(files.paths(), is_spill), 2);
    if (!wreck && is_spill(path) && files.exists(kCheckpoint)) wreck = files.after_power_cut();
  };
  generate(*game, files, kTable, cramped);
  EXPECT_TRUE(read_all(files, kTable) == table_bytes(*game));
  EXPECT_THAT(files.paths(), testing::ElementsAre(kTable));

  ASSERT_TRUE(wreck);
  generate(*game, *wreck, kTable, cramped);
  EXPECT_TRUE(read_all(*wreck, kTable) == read_all(files, kTable));
  EXPECT_THAT(wreck->paths(), testing::ElementsAre(kTable));
}

TEST(Memory, AFullTableAndItsDeepCheckSpillToo) {
  const GamePtr game = parse_game("mnk:5,4,4");
  const Resources cramped{.threads = 2, .memory = 24 << 20};
  const Bytes bytes = table_bytes(*game, {.resources = cramped, .full = true});
  EXPECT_NO_THROW(verify(*table_from(bytes), {.resources = cramped, .deep = true}));
  EXPECT_TRUE(bytes == table_bytes(*game, {.full = true}));
}

TEST(Memory, TheDiagramEngineSavesACheckpointWhenItRunsOut) {
  const GamePtr game = parse_game("hex:5x6");
  FaultyFileSystem files;
  std::size_t memory = 30 << 20;
  int refusals = 0;
  for (; !files.exists(kTable); memory += memory / 4) {
    try {
      generate(*game, files, kTable, {.resources = {.threads = 2, .memory = memory}});
    } catch (const OutOfMemory&) {
      refusals += static_cast<int>(files.exists(kCheckpoint));
    }
  }
  EXPECT_GT(refusals, 0);
  EXPECT_TRUE(read_all(files, kTable) == table_bytes(*game));
}

}  // namespace
}  // namespace posdb
