#pragma once

#include <string>
#include <vector>

#include "generator/game/oracle.h"

namespace posdb {

/// One picture of a position: the result of each move of one side.
struct Panel {
  std::string caption;
  std::vector<Option> options;
  std::vector<Move> quickest;  ///< With depths, those that win soonest, if others win too.
};

/// "Left (X)", or where the stones are not the sides' own, "Left".
std::string player_name(const Game& game, Side side);

/// The position must be legal.
Panel panel_for(const Oracle& oracle, const Position& position, Side mover);

/// A panel for each side; one for both in an impartial game, or where there is nothing to play.
std::vector<Panel> panels_for(const Oracle& oracle, const Position& position);

/// "N: the first player wins".
std::string verdict(Outcome outcome);

/// Results are told by a sign, so that they need no colour.
constexpr char mark(Result result) {
  if (result == Result::Draw) return '=';
  return result == Result::Win ? '+' : '-';
}

inline char mark(const Panel& panel, const Option& option) {
  return std::ranges::count(panel.quickest, option.move) > 0 ? '!' : mark(option.result);
}

/// What the marks mean.
std::string legend_of(const std::vector<Panel>& panels);

}  // namespace posdb
