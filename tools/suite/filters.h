#pragma once

#include <bitset>
#include <climits>
#include <optional>
#include <string_view>

#include "formats/report/answer.h"
#include "tools/suite/grade.h"
#include "tools/suite/position_space.h"

namespace posdb::suite {

using Classes = std::bitset<kOutcomeCount>;

/// Which legal positions to take.
struct Selection {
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
  /// A search that has had this many, and a hundred more for each match, gives up. By default, a
  /// million; or without a table, ten thousand.
  std::optional<std::uint64_t> tries;
  std::uint64_t most_rows = 1'000'000'000;
  /// Whether to take equally many of each result that occurs: in each tier, if `per_tier`.
  bool balanced = false;
  std::optional<Stage> stage;
  std::optional<Difficulty> difficulty;
  bool with_difficulty = false;

  // Without a table, one of the first two is needed.
  bool playouts = false;  ///< Whether to draw the sample from games of random play.
  std::optional<std::vector<Candidate>> positions;  ///< The only ones to take, with their movers.
  bool with_depth = false;                          ///< Even where a search finds that dear.
  bool with_nodes = false;                          ///< Even from a table.
  std::optional<std::uint64_t> most_nodes;  ///< For each search; by default, `usual_most_nodes`.

  /// Whether the candidates are a Sequence, and not all that a table has.
  bool is_sequence() const { return playouts || positions; }
  bool needs_options() const { return with_options || critical || playable; }
  /// Whether a position that either side may have to move in makes two examples.
  bool has_movers() const {
    return needs_options() || reachable || balanced || difficulty || with_difficulty;
  }
};

// These throw InputError.

/// Such as "N,P".
Classes parse_classes(std::string_view text);
/// Such as "3" or "3-5".
std::pair<int, int> parse_stones(std::string_view text);
Stage parse_stage(std::string_view text);
Difficulty parse_difficulty(std::string_view text);

}  // namespace posdb::suite
