#include "solver/frontier/kernel.h"
#include "solver/verify.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

std::vector<Outcome> every_outcome(const TableReader& table) {
  std::vector<State> states;
  std::vector<Outcome> singly;
  for_each_arrangement(table.game(), [&](const Position& position) {
    states.insert(states.end(), position.begin(), position.end());
    singly.push_back(table.outcome(position));
  });
  std::vector<Outcome> together(singly.size());
  table.outcomes(states, together);
  EXPECT_TRUE(singly == together);
  return together;
}

TEST(CompactTables, AnswerAndCountAsFullOnesAtEveryCut) {
  for (const bool misere : {false, true}) {
    const GamePtr game = parse_game("mnk:5,2,3", {.misere = misere});
    const auto full = solve_in_memory(*game, {.engine = "frontier", .full = true});
    const std::vector<Outcome> expected = every_outcome(*full);
    for (int cut = 1; cut < game->sites(); ++cut) {
      SCOPED_TRACE(cut);
      const auto table = solve_in_memory(*game, {.engine = "frontier", .searched_cells = cut});
      EXPECT_EQ(table->header().searched_cells, cut);
      EXPECT_TRUE(table->header().census == full->header().census);
      EXPECT_TRUE(every_outcome(*table) == expected);
      EXPECT_NO_THROW(verify(*table, {.deep = true, .sample = 100}));
    }
  }
}

TEST(CompactTables, WithAForgedHeaderAreFoundOut) {
  const Solved solved("tictactoe", false, for_kind(Kind::Compact));
  const TableReader& table = solved.table();
  const auto verify_with = [&](const std::function<void(Header&)>& change) {
    Header header = table.header();
    change(header);
    const auto replace = [&](Bytes& content) { content = encode(header); };
    verify(*table_from(forge(table, table.container().chunks(), replace)), {.deep = true});
  };
  for (const int cut : {0, 3, 5, 9, INT32_MAX}) {
    EXPECT_THAT([&] { verify_with([&](Header& header) { header.searched_cells = cut; }); },
                Fails<DamagedFile>("header is malformed"));
  }
  EXPECT_THAT([&] { verify_with([](Header& header) { ++header.census.tiers[8][0]; }); },
              Fails<DamagedFile>("counts are wrong"));
}

TEST(PackedRuns, ComeBackAsTheyWere) {
  Random random(15);
  Bytes buffer;
  std::vector<std::uint16_t> runs;
  std::vector<std::uint16_t> unpacked;
  for (std::uint16_t word = 0; runs.size() < 300; runs.push_back(word)) {
    const ByteView packed = frontier::pack_runs(runs, buffer);
    ASSERT_TRUE(std::ranges::equal(frontier::unpack_runs(packed, unpacked), runs));
    const std::size_t size = packed.size();
    Bytes padded(packed.begin(), packed.end());
    padded.resize(size + frontier::kPackedPadding, 0xFF);
    for (const frontier::Kernel& kernel : frontier::available_kernels()) {
      std::vector<std::uint16_t> words(runs.size() + frontier::kRunPadding);
      kernel.unpack(frontier::PackedRuns({padded.data(), size}), words.data());
      words.resize(runs.size());
      ASSERT_EQ(words, runs) << kernel.name;
    }
    const std::uint64_t bits = random() % 17;
    word += random() % (1 << bits);
  }
}

TEST(PackedRuns, AreRefusedIfCutShort) {
  std::vector<std::uint16_t> runs(100);
  for (std::size_t i = 0; i < runs.size(); i += 2) runs[i] = 0x8000;
  Bytes buffer;
  const ByteView packed = frontier::pack_runs(runs, buffer);
  const ByteView half = packed.first(packed.size() / 2);
  EXPECT_THROW(frontier::unpack_runs(half, runs), Malformed);
  for (const frontier::Kernel& kernel : frontier::available_kernels())
    EXPECT_THROW(kernel.unpack(frontier::PackedRuns(half), runs.data()), Malformed) << kernel.name;
}

}  // namespace
}  // namespace posdb
