#include "solver/runtime/parallel.h"
#include "solver/verify.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

TEST(Races, NoneInTheLockFreeTablesOfASolveOrAProof) {
  for (const char* name : {"hex:5x4", "col:grid:4x4", "nodekayles:grid:5x4"}) {
    const GamePtr game = parse_game(name);
    const Bytes bytes =
        table_bytes(*game, {.resources = {.threads = 6}, .work = {.interval = 0.05}});
    EXPECT_TRUE(bytes == table_bytes(*game, {.resources = {.threads = 1}}));
    EXPECT_NO_THROW(verify(*table_from(bytes), {.resources = {.threads = 6}, .deep = true}));
  }
}

TEST(Races, NoneInACacheOfChunksThatIsTooSmall) {
  for (const char* name : {"hex:4", "mnk:4,3,3"}) {
    const auto files = make_memory_file_system();
    generate(*parse_game(name), *files, "t", {.resources = {.threads = 1}});
    const TableReader roomy(*files, "t");
    const TableReader cramped(*files, "t", {.cache_bytes = 4000});
    with_threads(6, [&] {
      parallel_each(600, [&](std::size_t seed) {
        Random random(seed);
        const Position position = random_position(roomy.game(), random);
        EXPECT_EQ(cramped.outcome(position), roomy.outcome(position));
      });
    });
  }
}

}  // namespace
}  // namespace posdb
