#include <filesystem>

#include "solver/plain/plain_solver.h"
#include "solver/verify.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

// The files in tests/golden were written by released versions. Add to them, and never change one.

TEST(GoldenTables, OpenWholeAndAreRight) {
  int tables = 0;
  for (const auto& file : std::filesystem::directory_iterator(POSDB_GOLDEN)) {
    SCOPED_TRACE(file.path());
    const TableReader table(disk(), file.path());
    EXPECT_NO_THROW(verify(table, {.deep = true}));
    const PlainSolver plain(table.game(), table.header().has_depth);
    int wrong = 0;
    for_each_arrangement(table.game(), [&](const Position& position) {
      if (!can_follow(table.game(), table.header().root, position)) return;
      wrong += static_cast<int>(table.outcome(position) != plain.outcome(position) ||
                                table.depth(position, Side::Right) !=
                                    plain.depth(position, Side::Right));
    });
    EXPECT_EQ(wrong, 0);
    ++tables;
  }
  EXPECT_GE(tables, 11);
}

}  // namespace
}  // namespace posdb
