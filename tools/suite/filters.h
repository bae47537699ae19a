#pragma once

#include <bitset>
#include <climits>
#include <optional>
#include <string_view>

#include "formats/report/answer.h"
#include "formats/report/example.h"
#include "tools/suite/grade.h"
#include "tools/suite/position_space.h"

namespace posdb::suite {

using Classes = std::bitset<kOutcomeCount>;

/// A bit for a loss, a draw and a win.
using Results = std::bitset<3>;

constexpr std::size_t bit_of(Result result) { return static_cast<int>(result) + 1; }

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

  Results results = Results().set();  ///< The mover's.
  std::optional<std::pair<int, int>> depth;
  bool only_move = false;  ///< Whether just one move must keep the result.
  bool distinct = false;   ///< Whether to take only the first of each set of symmetric positions.
  bool with_value = false;

  /// The results that all the filters leave possible.
  Results possible_results() const {
    Results possible = results;
    if (critical) possible.reset(bit_of(Result::Loss));
    if (depth) possible.reset(bit_of(Result::Draw));
    return possible;
  }
  bool allows_depth(int moves) const {
    return !depth || (depth->first <= moves && moves <= depth->second);
  }
  /// Whether an example's options pass the filters.
  bool allows_options(const Example& example) const {
    return (!critical || example.is_critical()) && (!only_move || example.has_only_move());
  }
  /// Whether the candidates are a Sequence, and not all that a table has.
  bool is_sequence() const { return playouts || positions; }
  bool needs_options() const { return with_options || critical || only_move || playable; }
  /// Whether a position that either side may have to move in makes two examples.
  bool has_movers() const {
    return needs_options() || reachable || balanced || difficulty || with_difficulty ||
           !results.all() || depth;
  }
};

// These throw InputError.

/// Such as "N,P".
Classes parse_classes(std::string_view text);
/// Such as "3" or "3-5".
std::pair<int, int> parse_stones(std::string_view text);
std::pair<int, int> parse_depths(std::string_view text);
/// Such as "win" or "win,draw".
Results parse_results(std::string_view text);
Stage parse_stage(std::string_view text);
Difficulty parse_difficulty(std::string_view text);

}  // namespace posdb::suite
