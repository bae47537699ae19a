#include "formats/io/staged_file.h"
#include "solver/verify.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

/// `verify` must notice, and a query must be right or report the damage.
void expect_noticed(const TableReader& intact, ByteView damaged) {
  EXPECT_THAT([&] { verify(*table_from(damaged), {.resources = {.threads = 1}}); },
              Fails<DamagedFile>("t.posdb: "));
  try {
    const auto table = table_from(damaged);
    for_each_arrangement(intact.game(), [&](const Position& position) {
      ASSERT_EQ(table->outcome(position), intact.outcome(position));
    });
  } catch (const DamagedFile& error) {
    EXPECT_THAT(error.what(), testing::StartsWith("t.posdb: "));
  }
}

void expect_all_damage_noticed(Bytes bytes) {
  const auto intact = table_from(bytes);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    expect_noticed(*intact, ByteView(bytes).first(at));
    for (int bit = 0; bit < 8; ++bit) {
      bytes[at] ^= 1 << bit;
      expect_noticed(*intact, bytes);
      bytes[at] ^= 1 << bit;
    }
  }
  bytes.push_back(0);
  expect_noticed(*intact, bytes);
}

TEST(TableFile, NoticesEveryFlippedBitAndEveryCut) {
  expect_all_damage_noticed(table_bytes(*parse_game("hex:2")));
  expect_all_damage_noticed(table_bytes(*parse_game("mnk:2,2,2"), {.engine = "frontier"}));
  expect_all_damage_noticed(
      table_bytes(*parse_game("mnk:2,2,2"), {.engine = "frontier", .searched_cells = 1}));
}

TEST(TableFile, TellsAForeignFileAndANewerOne) {
  EXPECT_THAT([] { table_from(Bytes(100, 'x')); }, Fails<DamagedFile>("not a posdb table"));
  Bytes bytes = table_bytes(*parse_game("hex:2"));
  bytes[8] = 9;
  bytes[12] = static_cast<std::uint8_t>(~9U);
  EXPECT_THAT([&] { table_from(bytes); }, Fails<DamagedFile>("format version 9"));
}

TEST(TableFile, AnswersAlikeThroughACacheTooSmallForOneChunk) {
  const auto files = make_memory_file_system();
  generate(*parse_game("hex:5"), *files, "t");
  const TableReader roomy(*files, "t");
  const TableReader cramped(*files, "t", {.cache_bytes = 1000});
  Random random(4);
  for (int i = 0; i < 100; ++i) {
    const Position position = random_position(roomy.game(), random);
    ASSERT_EQ(cramped.outcome(position), roomy.outcome(position));
  }
}

TEST(TableFile, RefusesAPositionOfAnotherGame) {
  const Solved nim("nim:2,3");
  EXPECT_THROW(nim.table().outcome({1}), InputError);
  EXPECT_THROW(nim.table().outcome({3, 3}), InputError);
}

TEST(StagedFile, KeepsOtherWritersOffAndLeavesNothingIfAbandoned) {
  const auto files = make_memory_file_system();
  {
    const StagedFile first(*files, "t");
    EXPECT_THAT([&] { StagedFile(*files, "t"); }, Fails<FileError>("another job"));
    EXPECT_TRUE(files->exists("t.partial"));
  }
  EXPECT_FALSE(files->exists("t.partial") || files->exists("t"));
}

}  // namespace
}  // namespace posdb
