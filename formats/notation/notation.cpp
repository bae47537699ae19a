#include "formats/notation/notation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/notation/pasted.h"
#include "formats/notation/syntax.h"
#include "formats/text/strings.h"
#include "generator/game/explanation.h"
#include "posdb/error.h"

namespace posdb {

std::optional<Outcome> class_named(std::string_view text) {
  const auto* const found = std::ranges::find(
      kClasses, to_lower(text), [](Outcome outcome) { return to_lower(name(outcome)); });
  return found == kClasses.end() ? std::nullopt : std::optional(*found);
}

Notation::Notation(const Game& game)
    : game_(game),
      syntax_(game.kind() == SiteKind::Heap ? heap_syntax() : cell_syntax()),
      grid_(game),
      names_(game) {}

bool Notation::names_move(std::string_view text) const {
  if (game_.structure().pieces_move) return routes().names_move(text);
  return names_.column_named(text) || !names_.moves_named(text).empty();
}

bool Notation::could_be_part(std::string_view text) const {
  if (text.size() > kLongestPosition || names_move(text)) return true;
  return std::ranges::all_of(words(text, " \t\r\n,/"), [&](std::string_view word) {
    return syntax_.could_be_word(*this, word);
  });
}

std::string Notation::why_illegal(const Position& position) const {
  const Reason reason = broken_rule(game_, position);
  std::vector<std::string> names;
  for (const int site : reason.sites) names.push_back(printable(game_.spec().names[site]));
  return names.empty() ? reason.words
                       : fmt::format("{} (see {})", reason.words, fmt::join(names, ", "));
}

ParsedPosition Notation::read(std::string_view text) const { return syntax_.read(*this, text); }

Move Notation::parse_move(const Position& position, Side mover, std::string_view text) const {
  return syntax_.parse_move(*this, position, mover, text);
}

std::string Notation::spell(const Position& position) const {
  return syntax_.spell(*this, position);
}

std::string Notation::spell(const Position& position, const Move& move) const {
  return syntax_.spell(*this, position, move);
}

bool Notation::has_letters() const { return syntax_.has_letters(); }
bool Notation::has_commas() const { return syntax_.has_commas(); }
std::string_view Notation::how_to_move() const { return syntax_.how_to_move(); }

std::optional<ParsedPosition> Syntax::read_common(const Notation& notation, std::string_view text) {
  if (text.size() > Notation::kLongestPosition)
    throw InputError(
        fmt::format("a position is past the limit of {} MiB", Notation::kLongestPosition >> 20));
  text = trim(text);
  if (std::optional<ParsedPosition> pasted = read_pasted(notation, text)) return pasted;
  if (to_lower(text) != "start") return std::nullopt;
  if (notation.site_named(text))
    throw InputError("'start' is also a move in this game; write the cells instead");
  return ParsedPosition{notation.game().start()};
}

}  // namespace posdb
