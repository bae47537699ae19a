#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "generator/game/game.h"

namespace posdb {

/// The ways to a result. Auto chooses among the other three.
enum class Method : std::uint8_t { Auto, Table, Values, Search };

/// "auto", "table", "values" or "search". Throws InputError.
Method parse_method(std::string_view text);

/// One try at solving a position. A search gives way to the next attempt when it has had its nodes,
/// and the others when they run out of memory.
struct Attempt {
  enum class Kind : std::uint8_t { Search, Table, Values, ValuesOrTable };

  Kind kind;
  std::uint64_t nodes = UINT64_MAX;

  bool operator==(const Attempt&) const = default;
};

/// What to try, in order, for `root` and what follows it. The last attempt never gives way.
/// `whole_game` says that play will go on from there, so that a table pays sooner.
std::vector<Attempt> choose_attempts(const Game& game, const Position& root, Method method,
                                     bool with_depth, bool whole_game);

/// Whether a position's table has at most so many cells, or heaps that are worth as much.
bool is_within(const Rules& rules, const Position& root, unsigned cells);

}  // namespace posdb
