#include <fmt/format.h>

#include "solver/dense/kernel.h"
#include "solver/verify.h"
#include "tests/support/faulty_file_system.h"
#include "tests/support/random_rules.h"
#include "tests/support/value_iteration.h"

namespace posdb {
namespace {

std::string example(const std::string& name) {
  return fmt::format("rules:{}/../../examples/rules/{}.toml", POSDB_GOLDEN, name);
}

/// On every position that the table holds, which must include all that follows any of them.
void expect_agrees_with_value_iteration(const Game& game, JobOptions options) {
  SCOPED_TRACE(title(game.spec()) + "\n" + game.spec().definition);
  options.engine = "dense";
  options.resources.threads = 1;
  const Bytes bytes = table_bytes(game, options);
  const auto table = table_from(bytes);
  const ValueIteration plain(game);
  Census census{std::vector<Census::Tier>(game.cells() + 1)};
  std::vector<State> batch;
  std::vector<Outcome> expected;
  for_each_arrangement(game, [&](const Position& position) {
    ASSERT_TRUE(options.from || game.has_hands() || table->knows(position));
    if (!table->knows(position) || testing::Test::HasFatalFailure()) return;
    expected.push_back(plain.outcome(position));
    batch.insert(batch.end(), position.begin(), position.end());
    census.tiers[game.encoder().stones(position)][index(expected.back())] += 1;
    ASSERT_EQ(table->outcome(position), expected.back()) << Notation(game).spell(position);
    for (const Side side : kSides) {
      ASSERT_EQ(table->depth(position, side),
                options.depth ? plain.depth(position, side) : std::nullopt)
          << Notation(game).spell(position);
      if ((!options.from && !game.has_hands()) || expected.back() == Outcome::Illegal) continue;
      for (const Move& move : game.rules().moves(position, side)) {
        const Position next = after(position, move);
        ASSERT_TRUE(game.has_hands() || table->knows(next));
        ASSERT_EQ(table->result(next, opponent(side)), plain.result(next, opponent(side)));
      }
    }
  });
  std::vector<Outcome> together(expected.size());
  table->outcomes(batch, together);
  EXPECT_TRUE(together == expected);
  EXPECT_TRUE(table->header().census == census);
  EXPECT_EQ(table->header().start, plain.outcome(options.from.value_or(game.start())));
  EXPECT_NO_THROW(verify(*table, {.resources = {.threads = 3}, .deep = true, .sample = 5}));
}

TEST(DenseEngine, AgreesOnRandomRules) {
  Random random(1);
  for (int i = 0; i < 240; ++i) {
    const GamePtr game = stored_game(
        i % 4 == 0 ? random_rules(random) : random_moving_rules(random), random() % 2 == 0);
    JobOptions options{.depth = random() % 2 == 0};
    Position from = game->start();
    from[random() % from.size()] = kRight;
    if (i % 5 == 0 && game->rules().legal(from)) options.from = from;
    expect_agrees_with_value_iteration(*game, options);
  }
}

TEST(DenseEngine, AgreesOnRandomRulesWithHandsOrCaptures) {
  Random random(2);
  for (int i = 0; i < 100; ++i) {
    const GamePtr game = stored_game(random_rules_with_hands(random), random() % 4 == 0);
    JobOptions options{.depth = random() % 2 == 0};
    if (const Position from = random_position(*game, random);
        i % 4 == 0 && game->rules().legal(from))
      options.from = from;
    expect_agrees_with_value_iteration(*game, options);
  }
}

TEST(DenseEngine, AgreesOnTheFamilies) {
  bool depth = false;
  for (const std::string& name : std::vector<std::string>{
           "quixo:3", "toads:8", "clobber:3x3", "konane:5x1", "breakthrough:2x4", "amazons:3x2",
           "nogo:grid:3x3", "domineering:3x3", "hex:3x2", "colouring:3:wheel:4", example("tapatan"),
           example("dodgem")}) {
    for (const bool misere : {false, true})
      expect_agrees_with_value_iteration(*parse_game(name, {.misere = misere}),
                                         {.depth = depth != misere});
    depth = !depth;
  }
}

// Blocks there fill whole vectors.
TEST(DenseEngine, CountsAsTheDiagramEngineDoes) {
  for (const char* name : {"nogo:grid:4x3", "hex:4x3", "connect4:4x3", "y:4", "mnk:4,3,3"}) {
    const GamePtr game = parse_game(name);
    const Census expected = solve_in_memory(*game, {.engine = "diagram"})->header().census;
    for (std::size_t kernel = 0; kernel < dense::available_kernels().size(); ++kernel)
      EXPECT_TRUE(solve_in_memory(*game, {.engine = "dense", .kernel = kernel})->header().census ==
                  expected)
          << name;
  }
}

TEST(DenseEngine, HasTheKnownResults) {
  // From github.com/brianhliou/solved-games: the centre wins, a corner draws, and an edge loses.
  const Solved tapatan(example("tapatan"), false, {.depth = true});
  for (const auto& [opening, result] : {std::pair(".../.X./...", Result::Loss),
                                        {"X../.../...", Result::Draw},
                                        {".X./.../...", Result::Win}})
    EXPECT_EQ(tapatan.table().result(Notation(tapatan.game()).parse(opening), Side::Right), result);
  // From github.com/sen-ltd/dodgem.
  const Solved dodgem(example("dodgem"), false, {.depth = true});
  EXPECT_EQ(dodgem.table().result(dodgem.game().start(), Side::Left), Result::Win);
  EXPECT_EQ(dodgem.table().depth(dodgem.game().start(), Side::Left), 19);
  // From github.com/jconsidi/dfa-games.
  EXPECT_EQ(Solved("breakthrough:4x4")("start"), "P");
}

TEST(DenseEngine, GivesOneFileOnAnyThreadsAndInstructions) {
  const GamePtr game = parse_game("toads:13");
  for (const bool depth : {false, true}) {
    const Bytes expected = table_bytes(*game, {.resources = {.threads = 1}, .depth = depth});
    for (std::size_t kernel = 0; kernel < dense::available_kernels().size(); ++kernel)
      EXPECT_TRUE(table_bytes(*game, {.resources = {.threads = 2 + 2 * static_cast<int>(kernel)},
                                      .depth = depth,
                                      .kernel = kernel}) == expected);
  }
}

TEST(DenseEngine, SpillsWhatDoesNotFit) {
  const GamePtr game = parse_game("clobber:6x3");
  const auto files = std::make_unique<FaultyFileSystem>();
  bool has_spilled = false;
  files->before = [&](std::string_view /*action*/, const std::string& path) {
    has_spilled |= path.find("temporary") != std::string::npos;
  };
  generate(
      *game, *files, "t",
      {.resources = {.threads = 1, .memory = overhead(1) + (3 << 20)}, .work = {.interval = 1e9}});
  EXPECT_TRUE(has_spilled);
  EXPECT_TRUE(read_all(*files, "t") == table_bytes(*game));
}

TEST(DenseEngine, RefusesAtTheStartWhatMustBeInMemoryAndCannot) {
  const auto files = make_memory_file_system();
  EXPECT_THAT(
      [&] { generate(*parse_game("quixo:5"), *files, "t", {.resources = {.memory = 1 << 30}}); },
      Fails<OutOfMemory>("does not fit"));
  EXPECT_THAT([&] { generate(*parse_game("clobber:9x9"), *files, "t"); },
              Fails<InputError>("up to 64 sites"));
}

TEST(DenseEngine, GoesOnFromAnyCheckpointWithinATier) {
  for (const bool depth : {false, true}) {
    const GamePtr game = parse_game("toads:6");
    const JobOptions options{.resources = {.threads = 1}, .depth = depth, .work = {.interval = 0}};
    FaultyFileSystem files;
    std::vector<std::unique_ptr<FaultyFileSystem>> killed;
    files.before = [&](std::string_view action, const std::string& path) {
      if (action == "rename" && path.ends_with(".checkpoint")) killed.push_back(files.after_kill());
    };
    generate(*game, files, "t", options);
    EXPECT_GT(killed.size(), 3 * 7);  // More than the three steps of each tier.
    for (const auto& left : killed) {
      generate(*game, *left, "t", {.resources = {.threads = 1}, .depth = depth});
      ASSERT_TRUE(read_all(*left, "t") == read_all(files, "t"));
    }
  }
}

TEST(DenseEngine, HasADeepCheckThatFindsAnyWrongScore) {
  const auto table = table_from(table_bytes(*parse_game(example("tapatan"))));
  for (std::size_t chunk = 0; chunk < table->container().chunks(); ++chunk) {
    const auto forged =
        table_from(forge(*table, chunk, [](Bytes& content) { content.back() ^= 1; }));
    EXPECT_THROW(verify(*forged, {.deep = true}), DamagedFile) << chunk;
  }
}

TEST(DenseEngine, IsChosenWherePiecesMoveOrDiagramsShareLittle) {
  for (const auto& [name, engine] : {std::pair("toads:5", "dense"),
                                     {"nogo:grid:5x5", "dense"},
                                     {"nogo:path:25", "diagram"},
                                     {"hex:5", "diagram"}})
    EXPECT_EQ(choose_engine(*parse_game(name)).name(), engine) << name;
}

}  // namespace
}  // namespace posdb
