#include "formats/picture/panel.h"

#include <fmt/format.h>

#include "formats/text/fields.h"
#include "generator/game/explanation.h"

namespace posdb {

std::string player_name(const Game& game, Side side) {
  if (!has_own_stones(game)) return std::string(name(side));
  return fmt::format("{} ({})", name(side), game.presentation().letters[stone(side)]);
}

Panel panel_for(const Oracle& oracle, const Position& position, Side mover) {
  const std::string who =
      oracle.game().structure().impartial ? "Either player" : player_name(oracle.game(), mover);
  const std::optional<int> depth = oracle.depth(position, mover);
  Panel panel{
      fmt::format("{} to move: {}{}", who, name(result_for(oracle.outcome(position), mover)),
                  depth ? fmt::format(" in {}", *depth) : ""),
      options(oracle, position, mover)};
  for (const auto& [move, result] : panel.options) {
    if (depth && result == Result::Win && depth_if_played(oracle, position, mover, move) == depth)
      panel.quickest.push_back(move);
  }
  if (std::ssize(panel.quickest) == std::ranges::count(panel.options, Result::Win, &Option::result))
    panel.quickest.clear();
  return panel;
}

bool is_placement(const Position& position, const Move& move) {
  return !move.has_route() &&
         std::ranges::all_of(move, [&](Change change) { return position[change.site] == kEmpty; });
}

std::vector<std::string> list_options(const Notation& notation, const Position& position,
                                      const Panel& panel, std::size_t width) {
  std::vector<std::string> lines;
  for (const char sign : {'!', '+', '=', '-'}) {
    for (const Option& option : panel.options) {
      if (mark(panel, option) != sign) continue;
      const std::string name = as_word(notation.spell(position, option.move));
      if (lines.empty() || lines.back()[0] != sign || lines.back().size() + 2 + name.size() > width)
        lines.push_back(fmt::format("{} {}", sign, name));
      else
        lines.back() += "  " + name;
    }
  }
  return lines;
}

std::string legend_of(const std::vector<Panel>& panels) {
  const bool has_quickest =
      std::ranges::any_of(panels, [](const Panel& panel) { return !panel.quickest.empty(); });
  return fmt::format("a move marked {}+ wins, = draws, - loses",
                     has_quickest ? "! wins soonest, " : "");
}

std::vector<Panel> panels_for(const Oracle& oracle, const Position& position) {
  const Game& game = oracle.game();
  const Outcome outcome = oracle.outcome(position);
  if (outcome == Outcome::Illegal) return {{"No play from here", {}}};
  if (game.rules().ending(position)) return {{"The game is over", {}}};
  if (game.structure().impartial) return {panel_for(oracle, position, Side::Left)};
  return {panel_for(oracle, position, Side::Left), panel_for(oracle, position, Side::Right)};
}

std::string verdict(Outcome outcome) {
  return fmt::format("{}: {}", name(outcome), in_words(outcome));
}

}  // namespace posdb
