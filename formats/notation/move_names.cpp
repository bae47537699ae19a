#include "formats/notation/move_names.h"

#include <algorithm>

#include "formats/text/strings.h"

namespace posdb {

MoveNames::MoveNames(const Game& game) : game_(game) {
  const auto& names = game.spec().names;
  for (int site = 0; site < game.cells(); ++site) {
    sites_.emplace(names[site], site);
    names_.push_back(printable(names[site]));
    has_signs_ |= has_any(names_[site], "-/=:()");
    longest_name_ = std::max(longest_name_, names_[site].size());
  }
  for (int site = 0; site < game.cells(); ++site) sites_.emplace(names_[site], site);
  for (const Side side : kSides) {
    const std::vector<Move> moves = game.rules().placements(side);
    has_choice_of_stone_ |=
        std::ranges::any_of(moves, [&](const Move& move) { return move.to() != moves[0].to(); });
    has_large_moves_ |= !std::ranges::all_of(moves, &Move::is_single);
  }
  if ((has_large_moves_ || has_choice_of_stone_) && has_signs_) list_spellings();
}

void MoveNames::list_spellings() {
  std::vector<std::pair<Move, NamedMove>> all;
  for (const Side side : kSides) {
    for (const Move& move : game_.rules().placements(side)) {
      const NamedMove named{move.sites(), has_choice_of_stone_ ? move.to() : kEmpty};
      std::vector<NamedMove>& alike = spellings_[joined(move, false)];
      if (std::ranges::count(alike, named) > 0) continue;
      alike.push_back(named);
      all.emplace_back(move, named);
    }
  }
  for (const auto& [move, named] : all) {
    const std::string plain = joined(move, false);
    if (moves_named(plain) == std::vector{named}) continue;
    std::string own = joined(move, true);
    while (!moves_named(own).empty()) own = "(" + own + ")";
    spellings_[own] = {named};
    bracketed_.emplace(plain, std::pair(named, own));
  }
}

std::string MoveNames::joined(const Move& move, bool in_brackets) const {
  std::string text;
  std::string_view gap;
  for (const auto [site, to] : move) {
    text.append(gap).append(in_brackets ? "(" + names_[site] + ")" : names_[site]);
    gap = "-";
  }
  return has_choice_of_stone_ ? text + "=" + game_.presentation().letters[move.to()] : text;
}

std::string MoveNames::spell(const Move& move) const {
  std::string plain = joined(move, false);
  if (bracketed_.empty()) return plain;
  for (auto [one, end] = bracketed_.equal_range(plain); one != end; ++one) {
    if (one->second.first.matches(move)) return one->second.second;
  }
  return plain;
}

std::optional<int> MoveNames::site_named(std::string_view name) const {
  const auto found = sites_.find(has_coordinates(game_) ? to_lower(name) : std::string(name));
  return found == sites_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<NamedMove> MoveNames::moves_named(std::string_view text) const {
  constexpr std::size_t kLongestMove = 4096;
  if (text.size() >= kLongestMove) return {};
  if (!spellings_.empty() && !site_named(text)) {
    if (const auto found = spellings_.find(std::string(text)); found != spellings_.end())
      return found->second;
  }
  const std::optional<NamedMove> move = parse(text);
  return move ? std::vector{*move} : std::vector<NamedMove>{};
}

std::optional<NamedMove> MoveNames::parse(std::string_view text) const {
  NamedMove move;
  if (!site_named(text) && has_choice_of_stone_ && text.size() > 2 &&
      has("=:", text[text.size() - 2])) {
    const std::size_t state = game_.presentation().letters.find(to_upper(text.back()), 1);
    if (state == std::string_view::npos) return std::nullopt;
    move.stone = static_cast<State>(state);
    text.remove_suffix(2);
  }
  const bool is_large = has_large_moves_ && !site_named(text);
  for (const std::string_view part : is_large ? split(text, '-') : std::vector{text}) {
    const std::optional<int> site = site_named(part);
    if (!site || move.sites.contains(*site)) return std::nullopt;
    move.sites.insert(*site);
  }
  return move;
}

std::optional<int> MoveNames::column_named(std::string_view text) const {
  if (!game_.structure().has_gravity) return std::nullopt;
  // A capital is no column, since D is a class.
  const bool is_letter = text.size() == 1 && text[0] >= 'a' && text[0] <= 'z';
  const int column = is_letter ? text[0] - 'a' : parse_natural(text).value_or(0) - 1;
  return column >= 0 && column < game_.spec().board.columns ? std::optional(column) : std::nullopt;
}

}  // namespace posdb
