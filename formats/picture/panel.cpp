#include "formats/picture/panel.h"

#include <fmt/core.h>

namespace posdb {

std::vector<Panel> panels_for(const Oracle& oracle, const Position& position) {
  const Game& game = oracle.game();
  const Outcome outcome = oracle.outcome(position);
  if (outcome == Outcome::Illegal) return {{"No play from here", {}}};
  if (game.ending(game.encoder().encode(position))) return {{"The game is over", {}}};
  const auto panel = [&](std::string_view who, Side side) {
    const std::optional<int> depth = oracle.depth(position, side);
    return Panel{fmt::format("{} to move: {}{}", who, name(result_for(outcome, side)),
                             depth ? fmt::format(" in {}", *depth) : ""),
                 options(oracle, position, side)};
  };
  if (game.impartial()) return {panel("Either player", Side::Left)};
  return {panel("Left (X)", Side::Left), panel("Right (O)", Side::Right)};
}

std::string verdict(Outcome outcome) {
  return fmt::format("{}: {}", name(outcome), in_words(outcome));
}

}  // namespace posdb
