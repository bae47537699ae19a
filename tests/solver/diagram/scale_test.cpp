// What a very large job would meet, on small games.

#include "solver/diagram/finish/path_counts.h"
#include "tests/support/faulty_file_system.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

constexpr std::uint64_t kHighestStart = (std::uint64_t{1} << 34) - (1 << 29);

/// Stops a job at its nth step on a file in one phase.
void stop_in(std::string_view phase, int nth, const Game& game, FaultyFileSystem& files,
             JobOptions options) {
  JobControl control;
  options.resources.control = &control;
  files.before = [&](std::string_view /*action*/, const std::string& /*path*/) {
    if (control.progress().phase == phase && --nth == 0) control.stop();
  };
  EXPECT_THROW(generate(game, files, "t", options), Stopped);
  files.before = FaultyFileSystem().before;
}

TEST(LargeIds, GiveTheSameFile) {
  for (const char* name :
       {"hex:4", "hex:3x5", "col:grid:3x4", "nodekayles:grid:4x4", "nim:20,9,30"}) {
    for (const bool depth : {false, true}) {
      const GamePtr game = parse_game(name);
      const Bytes usual = table_bytes(*game, {.depth = depth});
      for (const std::uint64_t first :
           {std::uint64_t{1} << 29, std::uint64_t{1} << 30, kHighestStart})
        EXPECT_TRUE(
            table_bytes(
                *game, {.resources = {.threads = 3}, .depth = depth, .first_node = first}) == usual)
            << name << " " << first;
    }
  }
}

TEST(LargeIds, PastTheLimitAreRefused) {
  EXPECT_THAT([] { table_bytes(*parse_game("hex:3"), {.first_node = std::uint64_t{1} << 34}); },
              Fails<OutOfMemory>("2^34 nodes"));
}

TEST(LargeIds, AreReadFromAFile) {
  // Two cells. The root's edges lead to the last nodes of a level of over 2^32, and those to the
  // leaves.
  const std::unique_ptr<TableReader> small = solve_in_memory(*parse_game("hex:1x2"));
  const std::size_t in_chunk = DiagramShape::nodes_in_chunk(3);
  constexpr std::uint64_t kFirst = std::uint64_t{1} << 32;
  Header header = small->header();
  header.layout =
      DiagramShape({small->game(), header.root, {0, 1}, {0, 1}}, {1, kFirst + 2, 2}).encode();
  const auto files = make_memory_file_system();
  const auto file = files->claim("t");
  ContainerWriter out(*file, kFormatVersion);
  out.append(pack(encode_edges(std::vector<Edge>{0, 2 * kFirst, 2 * kFirst + 3}, kFirst + 2), 1));
  const auto filler = pack(encode_edges(std::vector<Edge>(3 * in_chunk, 0), 2), 1);
  for (std::uint64_t node = 0; node < kFirst; node += in_chunk) out.append(filler);
  out.append(pack(encode_edges(std::vector<Edge>(6, 2), 2), 1));
  out.append(pack(encode_leaves(std::vector<Entry>{{Outcome::P}, {Outcome::L}}, false), 1));
  out.finish(encode(header));

  const TableReader table(*files, "t");
  EXPECT_EQ(table.outcome({kEmpty, kEmpty}), Outcome::P);
  EXPECT_EQ(table.outcome({kLeft, kEmpty}), Outcome::L);
  EXPECT_EQ(table.outcome({kRight, kEmpty}), Outcome::R);
}

TEST(Phases, AJobResumesInTheOneWhereItStopped) {
  const GamePtr game = parse_game("hex:4");
  const Bytes whole = table_bytes(*game);
  const std::vector<std::string_view> phases = {"solving", "writing", "counting"};
  for (const std::uint64_t first : {std::uint64_t{0}, kHighestStart}) {
    for (auto phase = phases.begin(); phase != phases.end(); ++phase) {
      FaultyFileSystem files;
      JobControl control;
      const JobOptions options{.resources = {.threads = 2, .control = &control},
                               .first_node = first,
                               .work = {.interval = 0}};
      stop_in(*phase, 5, *game, files, options);
      std::vector<std::string_view> seen;
      files.before = [&](std::string_view /*action*/, const std::string& /*path*/) {
        seen.push_back(control.progress().phase);
      };
      generate(*game, files, "t", options);
      EXPECT_THAT(seen, testing::Contains(*phase));
      EXPECT_EQ(std::find_first_of(seen.begin(), seen.end(), phases.begin(), phase), seen.end())
          << *phase;
      EXPECT_TRUE(read_all(files, "t") == whole) << *phase;
    }
  }
}

TEST(Phases, TheShareDoneGoesOnFromWhereTheSolveStopped) {
  const GamePtr game = parse_game("hex:4");
  FaultyFileSystem files;
  const auto shares_until = [&](double enough) {
    JobControl control;
    std::vector<double> shares;
    files.before = [&](std::string_view /*action*/, const std::string& /*path*/) {
      const auto [phase, share] = control.progress();
      if (share && std::string_view(phase) == "solving" && shares.emplace_back(*share) > enough)
        control.stop();
    };
    EXPECT_THROW(
        generate(*game, files, "t",
                 {.resources = {.threads = 1, .control = &control}, .work = {.interval = 0}}),
        Stopped);
    return shares;
  };
  const double stopped_at = shares_until(0.4).back();
  EXPECT_THAT(shares_until(0.6), testing::Each(testing::Ge(stopped_at)));
}

TEST(Counts, TakeSeveralPassesInLittleMemory) {
  const Solved solved("hex:5");
  const Header& header = solved.table().header();
  const StoredDiagram stored = dynamic_cast<const DiagramLayout&>(solved.table().layout()).stored();
  JobControl control;
  std::vector<int> steps;
  for (std::size_t memory = 1 << 16; steps.empty() || steps.back() > solved.game().sites();
       memory += memory / 4) {
    MemoryBudget budget(memory);
    diagram::PathCounter counter(stored, solved.game().rules(), header.root, budget, control);
    try {
      int count = 0;
      for (; !counter.done(); ++count) counter.advance();
      EXPECT_TRUE(counter.state().census == header.census);
      steps.push_back(count);
    } catch (const OutOfMemory&) {
      EXPECT_THAT(steps, testing::IsEmpty());
    }
  }
  EXPECT_GT(steps.front(), steps.back());
}

TEST(Forecast, JudgesTheResourcesGivenAndNotThisMachine) {
  const GamePtr game = parse_game("hex:5");
  const auto files = make_memory_file_system();
  const Plan cramped = plan(*game, *files, "t", {.resources = {.threads = 1, .memory = 8 << 20}});
  const Plan roomy =
      plan(*game, *files, "t", {.resources = {.threads = 1000, .memory = std::size_t{1} << 50}});
  EXPECT_THAT(cramped.obstacle.value_or(Obstacle{}).message, testing::HasSubstr("may use 8.4 MB"));
  EXPECT_FALSE(roomy.obstacle.has_value());
}

TEST(Forecast, RefusesAJobThatItsDiskCannotHold) {
  const auto files = make_memory_file_system(/*room=*/1000);
  EXPECT_THAT([&] { generate(*parse_game("mnk:5,4,4"), *files, "t"); },
              Fails<FileError>("of disk, and may use 1.0 kB"));
}

TEST(Forecast, RefusesAHopelessJobAndLeavesNothing) {
  for (const char* name : {"hex:11", "col:queens:12"}) {
    FaultyFileSystem files;
    EXPECT_THAT(
        [&] { generate(*parse_game(name), files, "t", {.resources = {.memory = 100 << 20}}); },
        Fails<OutOfMemory>("does not fit"));
    EXPECT_THAT(files.paths(), testing::IsEmpty());
  }
}

}  // namespace
}  // namespace posdb
