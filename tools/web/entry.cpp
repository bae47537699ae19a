#include "tools/web/entry.h"

#include <algorithm>

#include "formats/text/strings.h"

namespace posdb::web {

Entry read_entry(const Notation& notation, std::string_view text, Side mover) {
  const Game& game = notation.game();
  const std::vector<std::string_view> parts = words(text, " \t\r\n,");
  const bool are_moves =
      game.kind() != SiteKind::Heap && !parts.empty() &&
      std::ranges::all_of(parts, [&](std::string_view part) { return notation.names_move(part); });
  std::optional<Side> told;
  const Position position = notation.parse(text, &told);
  if (told) return {position, *told};
  if (are_moves) return {position, kSides[parts.size() % 2]};
  const bool are_columns = game.has_gravity() && all_digits(trim(text));
  return {position, are_columns ? game.side_to_move(position) : mover};
}

}  // namespace posdb::web
