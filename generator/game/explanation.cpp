#include "generator/game/explanation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "generator/game/measures.h"

namespace posdb {
namespace {

/// With a capital and a full stop.
std::string as_sentence(std::string words) {
  if (words.empty()) return words;
  if (words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
  if (words.find_last_of(".!?") != words.size() - 1) words += '.';
  return words;
}

}  // namespace

std::string series(const std::vector<std::string>& items, std::string_view word) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  return fmt::format("{} {} {}", fmt::join(std::span(items).first(items.size() - 1), ", "), word,
                     items.back());
}

std::string stuck_in_words(Result stuck) {
  if (stuck == Result::Draw) return "if a player cannot move, it is a draw";
  return stuck == Result::Win ? "who cannot move wins" : "who cannot move loses";
}

std::string_view site_in_words(const GameSpec& spec, bool several) {
  if (spec.board == Board{}) return several ? "vertices" : "vertex";
  return several ? "cells" : "cell";
}

std::string lines_in_words(const GameSpec& spec) {
  constexpr std::size_t kMostListed = 20;
  const auto& lines = spec.groups;
  if (lines.empty()) return "a line, of which this board has none";
  if (spec.board != Board{} &&
      std::ranges::is_permutation(lines, spec.board.runs(static_cast<int>(lines[0].size()))))
    return fmt::format("a line of {}", lines[0].size());
  if (lines.size() > kMostListed) return fmt::format("one of the game's {} sets", lines.size());
  std::vector<std::string> sets;
  for (const std::vector<int>& line : lines) {
    std::vector<std::string_view> names(line.size());
    std::ranges::transform(line, names.begin(),
                           [&](int site) -> std::string_view { return spec.names[site]; });
    sets.push_back(fmt::format("{{{}}}", fmt::join(names, ", ")));
  }
  return fmt::format("one of the sets {}", fmt::join(sets, ", "));
}

bool has_own_stones(const Game& game) {
  return game.kind() == SiteKind::Cell ||
         (game.kind() == SiteKind::Coloured && game.structure().pieces_move &&
          !game.structure().impartial);
}

std::vector<std::string> rules_in_words(const Game& game) {
  const Wording& wording = game.presentation().wording;
  const auto& [left, right] = wording.moves;
  std::vector<std::string> rules;
  if (!wording.about.empty()) rules.push_back(wording.about);
  if (!left.empty())
    rules.push_back(left == right ? "in turn, each player " + left
                                  : fmt::format("Left {}. Right {}", left, right));
  rules.insert(rules.end(), wording.bans.begin(), wording.bans.end());
  rules.insert(rules.end(), wording.endings.begin(), wording.endings.end());
  for (std::string& rule : rules) rule = as_sentence(rule);
  return rules;
}

Reason broken_rule(const Game& game, const Position& position) {
  const Reason reason = game.presentation().why_illegal(position);
  return reason.words.empty() ? Reason{"the rules forbid it", {}} : reason;
}

Reason why_no_move(const Game& game, const Position& position, Side mover, const CellSet& sites) {
  if (!game.rules().legal(position)) return broken_rule(game, position);
  if (game.rules().ending(position)) return {"the game is over", {}};

  const std::string how = game.presentation().wording.moves[index(mover)];
  const std::string rule =
      how.empty()
          ? "the rules forbid it"
          : fmt::format("{} {}", game.structure().impartial ? "a player" : name(mover), how);
  if (!only_places(game.rules())) return {rule, {}};
  const CellSet empty = CellSet::of(game.rules().open_sites(position));
  if (game.structure().has_gravity && !empty.contains(game.spec().board.x(*sites.begin())))
    return {"the column is full", sites - empty};
  if (!empty.includes(sites))
    return {fmt::format("the {} is taken", site_in_words(game.spec())), sites - empty};
  for (const Move& move : game.rules().placements(mover)) {
    if (!move.sites().includes(sites) || !empty.includes(move.sites())) continue;
    const Position next = after(position, move);
    if (!game.rules().legal(next)) return broken_rule(game, next);
  }
  return {rule, sites};
}

std::vector<int> path_of(const Move& move) {
  const auto [from, to, then] = move.route();
  std::vector<int> path = move.has_route() ? std::vector<int>{from, to, then} : move.sites().list();
  std::erase(path, move.captured());
  path.push_back(move.captured());
  std::erase(path, Route::kNone);
  return path;
}

Reason why_no_path(const Game& game, const Position& position, Side mover,
                   const std::vector<int>& path) {
  if (!game.rules().legal(position)) return broken_rule(game, position);
  if (game.rules().final_result(position, mover)) return {"the game is over", {}};
  const CellSet first = CellSet::only(path[0]);
  const std::vector<Move> moves = game.rules().moves(position, mover);
  for (const Move& move : moves) {
    std::vector<int> own = path_of(move);
    if (move.captured() == Route::kNone) continue;
    own.back() = path.back();
    if (own == path)
      return {"there is no stone there that may be taken", CellSet::only(path.back())};
    own.pop_back();
    if (own == path) return {"this move must also take a stone", first};
  }
  if (std::ranges::any_of(moves, [&](const Move& move) { return path_of(move)[0] == path[0]; }))
    return {"there is no such move from there", first};
  const State held = position[path[0]];
  if (held != kEmpty && path.size() == 1 &&
      std::ranges::all_of(moves, [](const Move& move) { return move.hand().has_value(); }))
    return {fmt::format("the {} is taken", site_in_words(game.spec())), first};
  if (held == kEmpty)
    return {fmt::format("the {} is empty, and no move starts there", site_in_words(game.spec())),
            first};
  if (has_own_stones(game) && held != stone(mover))
    return {fmt::format("that is not {}'s stone", name(mover)), first};
  return {"that stone cannot move", first};
}

}  // namespace posdb
