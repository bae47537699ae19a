#include "formats/picture/panel.h"

#include <fmt/format.h>

#include "formats/text/fields.h"
#include "generator/game/explanation.h"

namespace posdb {

std::string player_name(const Game& game, Side side) {
  if (!has_own_stones(game)) return std::string(name(side));
  return fmt::format("{} ({})", name(side), game.presentation().letters[stone(side)]);
}

Panel make_panel(const Game& game, Side mover, std::optional<Result> result,
                 std::optional<int> depth, std::vector<MarkedMove> moves) {
  const std::string who = game.structure().impartial ? "Either player" : player_name(game, mover);
  Panel panel{fmt::format("{} to move: {}{}", who, name_if_known(result),
                          depth ? fmt::format(" in {}", *depth) : ""),
              std::move(moves)};
  std::size_t wins = 0;
  for (const MarkedMove& option : panel.options) {
    if (option.result != Result::Win) continue;
    ++wins;
    if (depth && option.depth == depth) panel.quickest.push_back(option.move);
  }
  if (panel.quickest.size() == wins) panel.quickest.clear();
  return panel;
}

Panel panel_for(const Oracle& oracle, const Position& position, Side mover) {
  const std::optional<int> depth = oracle.depth(position, mover);
  const Result own = oracle.result(position, mover);
  std::vector<MarkedMove> moves;
  for (const auto& [move, result] : options(oracle, position, mover)) {
    const bool has_depth = depth && result == Result::Win;
    moves.push_back(
        {move, result, has_depth ? depth_if_played(oracle, position, mover, move) : std::nullopt});
  }
  return make_panel(oracle.game(), mover, own, depth, std::move(moves));
}

bool is_placement(const Position& position, const Move& move) {
  return !move.has_route() && std::ranges::all_of(move, [&](Change change) {
    return position[change.site] == kEmpty || change.site == move.captured();
  });
}

std::vector<std::string> list_options(const Notation& notation, const Position& position,
                                      const Panel& panel, std::size_t width) {
  std::vector<std::string> lines;
  for (const char sign : {'!', '+', '=', '?', '-'}) {
    for (const MarkedMove& option : panel.options) {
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
  const bool has_unknown = std::ranges::any_of(panels, [](const Panel& panel) {
    return std::ranges::any_of(panel.options, [](const MarkedMove& one) { return !one.result; });
  });
  return fmt::format("a move marked {}+ wins, = draws, - loses{}",
                     has_quickest ? "! wins soonest, " : "", has_unknown ? ", ? is unknown" : "");
}

std::vector<Panel> panels_for(const Oracle& oracle, const Position& position) {
  const Game& game = oracle.game();
  const Outcome outcome = oracle.outcome(position);
  if (outcome == Outcome::Illegal) return {{"No play from here", {}}};
  if (game.rules().ending(position)) return {{"The game is over", {}}};
  if (game.structure().impartial) return {panel_for(oracle, position, Side::Left)};
  return {panel_for(oracle, position, Side::Left), panel_for(oracle, position, Side::Right)};
}

std::string verdict(std::optional<Outcome> outcome) {
  if (!outcome) return "?: the class is unknown";
  return fmt::format("{}: {}", name(*outcome), in_words(*outcome));
}

}  // namespace posdb
