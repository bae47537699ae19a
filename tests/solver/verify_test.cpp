#include "solver/verify.h"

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
    expect_deep_check_finds_forgeries(Solved(name, false, {.engine = Engine::Diagram}).table());
  }
  for (const bool misere : {false, true})
    expect_deep_check_finds_forgeries(
        Solved("mnk:3,2,3", misere, {.engine = Engine::Frontier}).table());
}

TEST(Verify, FindsTheResultsOfOtherRulesThoughTheyAreCountedRightly) {
  const Solved normal("nim:3,4,5");
  const TableReader& table = normal.table();
  const auto forged = table_from(forge(table, table.container().chunks(), [&](Bytes& content) {
    Header header = table.header();
    header.game.misere = true;
    content = encode(header, table.container().version());
  }));
  EXPECT_NO_THROW(verify(*forged));
  EXPECT_THAT([&] { verify(*forged, {.deep = true}); }, Fails<DamagedFile>("does not follow"));
  EXPECT_THAT([&] { verify(*forged, {.sample = 1000}); }, Fails<DamagedFile>("it gives"));
}

}  // namespace
}  // namespace posdb
