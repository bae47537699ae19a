#pragma once

#include <climits>

#include "formats/report/answer.h"
#include "formats/report/example.h"
#include "formats/table/table_reader.h"
#include "solver/runtime/job_control.h"
#include "tools/suite/position_space.h"

namespace posdb::suite {

/// Which of a table's legal positions to take.
struct Selection {
  /// A search that has had this many tries, and a hundred more for each match, gives up.
  static constexpr std::uint64_t kDefaultTries = 1'000'000;
  static constexpr std::uint64_t kDefaultMostRows = 1'000'000'000;

  std::optional<std::uint64_t> sample;  ///< So many, evenly and without repeats; by default, all.
  std::uint64_t seed = 1;
  bool per_tier = false;  ///< Whether that is so many for each stone count.
  Classes classes = Classes().set().reset(index(Outcome::Illegal));
  std::pair<int, int> stones = {0, INT_MAX};
  bool reachable = false;
  bool playable = false;  ///< Whether the mover must have a move.
  bool critical = false;  ///< Whether some move must throw the result away.
  bool with_options = false;
  ToMove to_move = ToMove::Auto;
  std::uint64_t tries = kDefaultTries;
  std::uint64_t most_rows = kDefaultMostRows;
};

/// Why a selection gave fewer rows than were asked for.
struct Shortfall {
  std::string reason;  ///< Empty if it did not.
  bool gave_up = false;
};

/// Passes each chosen position to `take`. They depend on the table and the selection alone. Throws
/// InputError if there would be too many. To be called inside `with_threads`.
Shortfall select(const TableReader& table, const Selection& selection, MemoryBudget& budget,
                 JobControl& control, const std::function<void(const Example&)>& take);

}  // namespace posdb::suite
