#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "generator/encoding/move.h"
#include "generator/game/game_spec.h"
#include "generator/rule_file/evaluation.h"
#include "generator/rule_file/lattice.h"
#include "generator/rule_file/origin.h"
#include "generator/rule_file/rewrite.h"

namespace posdb::rule_file {

/// What a rule file says, worked out for its board. docs/rule-files.md describes the file.
struct RuleFile {
  /// One item of a list of conditions, of which any may hold.
  struct Clause {
    Condition condition;
    std::string words;  ///< "a chain of X joins top and bottom".
  };

  /// Play is over where its condition holds.
  struct Ending {
    Condition condition;
    Outcome outcome;
    std::vector<Clause> clauses;  ///< The same, item by item.
  };

  /// A side whose move completes one of some terms then takes an opposing stone of its choice.
  struct Capture {
    Condition after;   ///< The terms. The stone that has just arrived must be part of one.
    Condition spares;  ///< A stone in one of these terms may be taken only if all are in some.
  };

  std::string about;
  std::string letters;            ///< For each state, from the empty one.
  Lattice lattice;                ///< Its board is 0x0 on a graph.
  bool has_only_lattice = false;  ///< Whether its edges come from that, and not from the spec.
  bool is_drawn_as_graph = false;
  bool holds_edges = false;  ///< Whether the sets of a plain `holds` are the edges.
  Graph graph;
  std::vector<std::pair<int, int>> points;  ///< As in Geometry.
  bool has_gravity = false;

  int hand = 0;  ///< The stones that each side has in hand at the start.
  Position start;
  /// Whether it has `moves` or a `start`. Otherwise stones only appear, from the empty board.
  bool pieces_move = false;
  std::array<std::vector<Move>, 2> placements;   ///< Left's and Right's `places`, in rising order.
  std::array<std::vector<Rewrite>, 2> rewrites;  ///< All their moves, with those, in rising order.
  std::vector<Condition> guards;
  std::vector<Capture> captures;  ///< None, or Left's and Right's.
  Condition illegal;              ///< Gravity apart.
  std::vector<Clause> bans;       ///< The same, item by item.
  std::array<std::string, 2> moves_in_words;
  std::string captures_in_words;
  std::vector<Ending> endings;
  /// Of a position in which two endings hold. If the file does not say, such a one is illegal.
  std::optional<Outcome> both;
  std::optional<Outcome> full;  ///< Of a full board that has no other ending.
  Result stuck = Result::Loss;

  bool allows_two_endings() const { return both && both != Outcome::Illegal; }

  bool holds(const Condition& condition, const Position& position) const {
    return rule_file::holds(condition, graph, position);
  }

  States any_stone() const { return just(static_cast<State>(letters.size())) - 2; }

  /// Whether a move of `side` needs a stone from its hand.
  bool draws(const Rewrite& rewrite, Side side) const {
    return hand > 0 && stones_added(rewrite, stone(side)) > 0;
  }
  /// The most sites that can be in some states, as far as the bans on counts tell.
  int most_sites_in(States states) const;

  /// The same rules for misère play, in which every win is a loss.
  RuleFile turned_round() const;

  /// Whether the cell has a stone that gravity would not leave there.
  bool floats(const Position& position, int cell) const {
    const int below = cell + lattice.board.columns;
    return has_gravity && position[cell] != kEmpty && below < std::ssize(position) &&
           position[below] == kEmpty;
  }
  std::optional<int> floating_stone(const Position& position) const {
    for (int cell = 0; has_gravity && cell < std::ssize(position); ++cell) {
      if (floats(position, cell)) return cell;
    }
    return std::nullopt;
  }

  SiteKind site_kind() const {
    if (is_placement() || (pieces_move && letters.size() == 3)) return SiteKind::Cell;
    return letters.size() == 2 ? SiteKind::SharedCell : SiteKind::Coloured;
  }

  /// Whether there are two kinds of stone, and each side puts its own on any one site.
  bool is_placement() const {
    return !pieces_move && letters.size() == 3 && std::ranges::all_of(kSides, [&](Side side) {
      const std::vector<Move>& own = placements[index(side)];
      return std::ssize(own) == graph.size() && std::ranges::all_of(own, [&](const Move& move) {
               return move == Move(move.site(), stone(side));
             });
    });
  }
};

inline constexpr std::size_t kMaxRulesBytes = 16 << 10;
inline constexpr int kMaxColours = 26;

// These throw InputError, with the line.

/// Whether a board of this family, such as "grid", is given by its size alone.
bool is_lattice(std::string_view family);
/// Whether it is neither that, nor a board of lines.
bool is_graph(std::string_view family);

/// If the rules list their board as `lines`, this gives the spec its sites and those lines.
bool take_own_lines(GameSpec& spec);

/// The board that the rules name, such as "hex:5x5", and the line on which they do.
std::pair<std::string, int> board_named_in(std::string_view rules);

/// `spec` has the sites of that board; and unless it is a lattice, its edges or lines as groups.
RuleFile read_rule_file(std::string_view rules, const GameSpec& spec, Origin origin);

}  // namespace posdb::rule_file
