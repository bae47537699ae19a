#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/notation/notation.h"
#include "generator/game/oracle.h"

namespace posdb {

/// A move, with what is known of it.
struct MarkedMove {
  Move move;
  std::optional<Result> result;  ///< For the player who makes it; nothing if it is not proved.
  std::optional<int> depth;      ///< Of a win, as `depth_if_played` gives it.
};

/// One picture of a position: the result of each move of one side.
struct Panel {
  std::string caption;
  std::vector<MarkedMove> options;
  std::vector<Move> quickest;  ///< With depths, those that win soonest, if others win too.
};

/// "Left (X)", or where the stones are not the sides' own, "Left".
std::string player_name(const Game& game, Side side);

/// "win", "draw", "loss" or "unknown".
inline std::string_view name_if_known(std::optional<Result> result) {
  return result ? name(*result) : "unknown";
}

/// The panel of a side that has this result and depth, and these moves.
Panel make_panel(const Game& game, Side mover, std::optional<Result> result,
                 std::optional<int> depth, std::vector<MarkedMove> moves);

/// The position must be legal.
Panel panel_for(const Oracle& oracle, const Position& position, Side mover);

/// A panel for each side; one for both in an impartial game, or where there is nothing to play.
std::vector<Panel> panels_for(const Oracle& oracle, const Position& position);

/// "N: the first player wins".
std::string verdict(std::optional<Outcome> outcome);

/// Results are told by a sign, so that they need no colour.
constexpr char mark(std::optional<Result> result) {
  if (!result) return '?';
  if (result == Result::Draw) return '=';
  return result == Result::Win ? '+' : '-';
}

inline char mark(const Panel& panel, const MarkedMove& option) {
  return std::ranges::count(panel.quickest, option.move) > 0 ? '!' : mark(option.result);
}

/// Whether the move puts stones on empty sites and does no more than capture, so that they can be
/// marked.
bool is_placement(const Position& position, const Move& move);

/// The panel's moves by name, best first, in lines such as "+ a1-b1  a1-a2". A line is no longer
/// than `width`, unless one name is.
std::vector<std::string> list_options(const Notation& notation, const Position& position,
                                      const Panel& panel, std::size_t width);

/// What the marks mean.
std::string legend_of(const std::vector<Panel>& panels);

}  // namespace posdb
