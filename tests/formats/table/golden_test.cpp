#include <filesystem>

#include "solver/plain/plain_solver.h"
#include "solver/verify.h"
#include "tests/support/support.h"
#include "tests/support/value_iteration.h"

namespace posdb {
namespace {

// The files in tests/golden were written by released versions. Add to them, and never change one.

std::unique_ptr<Oracle> solved_plainly(const TableReader& table) {
  if (table.game().structure().pieces_move) return std::make_unique<ValueIteration>(table.game());
  return std::make_unique<PlainSolver>(table.game(), table.header().has_depth);
}

TEST(GoldenTables, OpenWholeAndAreRight) {
  int tables = 0;
  for (const auto& file : std::filesystem::directory_iterator(POSDB_GOLDEN)) {
    SCOPED_TRACE(file.path());
    const TableReader table(disk(), file.path());
    const Game& game = table.game();
    EXPECT_NO_THROW(verify(table, {.deep = true}));
    const std::unique_ptr<Oracle> plain = solved_plainly(table);
    int legal = 0;
    int wrong = 0;
    for_each_arrangement(game, [&](const Position& position) {
      if (game.structure().pieces_move ? !table.knows(position)
                                       : !can_follow(game, table.header().root, position))
        return;
      const std::optional<int> depth =
          table.header().has_depth ? plain->depth(position, Side::Right) : std::nullopt;
      legal += static_cast<int>(plain->outcome(position) != Outcome::Illegal);
      wrong += static_cast<int>(table.outcome(position) != plain->outcome(position) ||
                                table.depth(position, Side::Right) != depth);
    });
    EXPECT_EQ(legal, table.header().census.legal());
    EXPECT_EQ(wrong, 0);
    ++tables;
  }
  EXPECT_GE(tables, 17);
}

}  // namespace
}  // namespace posdb
