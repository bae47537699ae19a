#pragma once

#include <string>
#include <vector>

#include "generator/rules/oracle.h"

namespace posdb {

/// One picture of a position: the result of each move of one side.
struct Panel {
  std::string caption;
  std::vector<Option> options;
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

inline constexpr std::string_view kLegend = "a move marked + wins, = draws, - loses";

}  // namespace posdb
