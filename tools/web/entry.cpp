#include "tools/web/entry.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/strings.h"
#include "generator/rules/explanation.h"
#include "posdb/error.h"

namespace posdb::web {
namespace {

/// The rule that forbids a move on empty sites, in a game that goes on. The notation tells of any
/// other fault itself.
std::optional<std::string> rule_against(const Notation& notation, const Position& position,
                                        Side mover, std::string_view text) {
  const Game& game = notation.game();
  if (game.ending(game.encoder().encode(position))) return std::nullopt;
  const CellSet empty = CellSet::of(game.open_sites(position));
  for (const Side side : {mover, opponent(mover)}) {
    for (const Move move : game.repertoire(side)) {
      const bool is_meant = to_lower(notation.spell(position, move)) == to_lower(text) ||
                            (move.is_single() && notation.site_named(text) == move.site);
      if (!is_meant || !empty.includes(move.sites())) continue;
      const Position next = after(position, move);
      return side == mover && !game.legal(game.encoder().encode(next))
                 ? broken_rule(game, next).words
                 : why_no_move(game, position, mover, move.sites()).words;
    }
  }
  return std::nullopt;
}

/// Throws at the first of these moves, if a rule forbids it.
void name_broken_rule(const Notation& notation, const std::vector<std::string_view>& moves) {
  Position position = notation.game().start();
  for (std::size_t i = 0; i < moves.size(); ++i) {
    try {
      position = after(position, notation.parse_move(position, kSides[i % 2], moves[i]));
    } catch (const InputError&) {
      if (const auto rule = rule_against(notation, position, kSides[i % 2], moves[i]))
        throw InputError(fmt::format("move {}, {}: {}", i + 1, quote(moves[i]), *rule));
      return;
    }
  }
}

}  // namespace

Entry read_entry(const Notation& notation, std::string_view text, Side mover) {
  const Game& game = notation.game();
  const std::vector<std::string_view> parts = words(text, " \t\r\n,");
  const bool are_moves =
      game.kind() != SiteKind::Heap && !parts.empty() &&
      std::ranges::all_of(parts, [&](std::string_view part) { return notation.names_move(part); });
  Position position;
  try {
    position = notation.parse(text);
  } catch (const InputError&) {
    if (are_moves) name_broken_rule(notation, parts);
    throw;
  }
  if (are_moves) return {position, kSides[parts.size() % 2]};
  const bool are_columns = game.has_gravity() && all_digits(trim(text));
  return {position, are_columns ? game.side_to_move(position) : mover};
}

}  // namespace posdb::web
