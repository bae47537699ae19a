#include "tools/judge/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "formats/notation/move_list.h"
#include "formats/text/attempt.h"
#include "posdb/error.h"

namespace posdb::judge {
namespace {

using Ply = std::pair<Position, Side>;
using Moves = std::vector<Move>;

/// In an impartial game, it does not matter who is to move.
bool arrives(const Game& game, const Ply& ply, const Ply& goal) {
  return ply.first == goal.first && (ply.second == goal.second || game.structure().impartial);
}

std::optional<Moves> replay(const Notation& notation, const std::vector<std::string>& turns,
                            const Ply& goal) {
  Ply ply{notation.game().start(), Side::Left};
  Moves moves;
  for (const std::string& turn : turns) {
    const auto move = attempt([&] { return notation.parse_move(ply.first, ply.second, turn); });
    if (!move) return std::nullopt;
    moves.push_back(*move);
    ply = {after(ply.first, *move), opponent(ply.second)};
  }
  return arrives(notation.game(), ply, goal) ? std::optional(moves) : std::nullopt;
}

bool may_lead_to(const Game& game, const Position& from, const Position& to) {
  if (game.has_hands() && !std::ranges::equal(hands_of(from), hands_of(to), std::greater_equal{}))
    return false;
  if (game.structure().pieces_move) return true;
  for (int site = 0; site < game.sites(); ++site) {
    if (from[site] != to[site] && !game.rules().is_open(from, site)) return false;
  }
  return true;
}

/// Where stones stay, nearly any order of them will do, so it goes depth first. Where pieces move,
/// it goes breadth first.
Moves find_moves(const Game& game, const Ply& goal) {
  constexpr std::size_t kMostPlies = 1'000'000;
  struct Link {
    const Ply* before = nullptr;
    Move move;
  };
  std::map<Ply, Link> seen = {{{game.start(), Side::Left}, {}}};
  std::deque<const Ply*> open = {&seen.begin()->first};
  while (!open.empty() && seen.size() < kMostPlies) {
    const Ply* ply = open.front();
    open.pop_front();
    if (arrives(game, *ply, goal)) {
      Moves moves;
      for (; seen.at(*ply).before != nullptr; ply = seen.at(*ply).before)
        moves.insert(moves.begin(), seen.at(*ply).move);
      return moves;
    }
    for (const Move& move : game.rules().moves(ply->first, ply->second)) {
      Ply next{after(ply->first, move), opponent(ply->second)};
      if (!may_lead_to(game, next.first, goal.first)) continue;
      const auto [entry, is_new] = seen.emplace(std::move(next), Link{ply, move});
      if (is_new)
        open.insert(game.structure().pieces_move ? open.end() : open.begin(), &entry->first);
    }
  }
  throw InputError(fmt::format(
      "{} from the start to this position with {} to move; give it as its moves, or send boards",
      open.empty() ? "no play leads" : "no play was found that leads", name(goal.second)));
}

}  // namespace

std::string history_of(const Notation& notation, const Position& position, Side mover,
                       const std::vector<std::string>& turns) {
  const Game& game = notation.game();
  const Ply goal{position, mover};
  std::optional<Moves> moves = replay(notation, turns, goal);
  if (!moves) moves = find_moves(game, goal);
  std::vector<std::string> names;
  Position now = game.start();
  for (const Move& move : *moves) {
    names.push_back(notation.spell(now, move));
    now = after(now, move);
  }
  return names.empty() && game.structure().has_gravity ? "" : join_moves(notation, names);
}

}  // namespace posdb::judge
