#include "tools/suite/playouts.h"

#include <algorithm>
#include <set>

#include "formats/notation/move_list.h"

namespace posdb::suite {

Playouts::Playouts(const Source& source, ToMove to_move, const JobControl& control)
    : game_(source.game()),
      notation_(game_),
      root_(source.root()),
      to_move_(to_move),
      control_(control) {}

bool Playouts::is_safe(const Position& position, Side mover, const Move& move) const {
  const Rules& rules = game_.rules();
  const Position next = after(position, move);
  if (rules.final_result(next, opponent(mover))) return false;
  return std::ranges::none_of(rules.moves(next, opponent(mover)), [&](const Move& reply) {
    return rules.final_result(after(next, reply), mover) == Result::Loss;
  });
}

/// With a search, it tries a few safe moves for one that leaves the position open.
std::optional<Playouts::Turn> Playouts::next_turn(const Turn& last, FreshSearch* search,
                                                  Random& random) const {
  std::optional<Turn> next;
  int tries = 8;
  std::vector<Move> moves = game_.rules().moves(last.position, last.mover);
  for (; !moves.empty(); moves.pop_back()) {
    std::swap(moves[random() % moves.size()], moves.back());
    if (!is_safe(last.position, last.mover, moves.back())) continue;
    next = Turn{after(last.position, moves.back()), opponent(last.mover), moves.back()};
    next->is_open = search != nullptr && !search->result(next->position, next->mover, 1);
    if (search == nullptr || next->is_open || --tries == 0) break;
  }
  return next;
}

std::vector<Playouts::Turn> Playouts::play(const std::vector<int>& tiers, Random& random) const {
  const Structure& structure = game_.structure();
  const std::size_t longest = structure.can_repeat ? 4 * root_.size() : SIZE_MAX;
  std::vector<Turn> turns = {{root_, game_.rules().turn(root_).value_or(kSides[random() % 2])}};
  const int first = game_.encoder().stones(root_);
  std::optional<FreshSearch> search;
  if (structure.crossing && !game_.spec().misere && has_large_board(game_))
    search.emplace(game_, control_);
  turns[0].is_open = search.has_value();
  while (turns.size() <= longest) {
    control_.check();
    const Turn& last = turns.back();
    const int stones = game_.encoder().stones(last.position);
    const bool is_past =
        (stones > first && stones >= tiers.back()) || (stones < first && stones <= tiers.front());
    if (is_past && !structure.pieces_move) break;
    std::optional<Turn> next = next_turn(last, search && last.is_open ? &*search : nullptr, random);
    if (!next) break;
    turns.push_back(std::move(*next));
  }
  return turns;
}

std::string Playouts::spell(std::span<const Turn> turns) const {
  if (root_ != game_.start()) return "";
  std::vector<std::string> names;
  for (std::size_t i = 1; i < turns.size(); ++i)
    names.push_back(notation_.spell(turns[i - 1].position, turns[i].move));
  return join_moves(notation_, names);
}

std::optional<Candidate> Playouts::draw(const std::vector<int>& tiers, std::uint64_t seed) const {
  Random random(seed);
  const std::vector<Turn> turns = play(tiers, random);
  std::vector<std::size_t> suitable;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    const Turn& turn = turns[i];
    if (std::ranges::binary_search(tiers, game_.encoder().stones(turn.position)) &&
        mover(to_move_, game_, turn.position, turn.mover) == turn.mover)
      suitable.push_back(i);
  }
  if (suitable.empty()) return std::nullopt;
  if (turns[suitable[0]].is_open)
    std::erase_if(suitable, [&](std::size_t i) { return !turns[i].is_open; });
  const std::size_t i = suitable[random() % suitable.size()];
  return Candidate{turns[i].position, turns[i].mover, spell(std::span(turns).first(i + 1))};
}

std::vector<int> Playouts::reached(const std::vector<int>& tiers) const {
  constexpr std::uint64_t kPlayouts = 256;
  std::set<int> counts;
  for (std::uint64_t seed = 0; seed < kPlayouts; ++seed) {
    Random random(seed);
    for (const Turn& turn : play(tiers, random))
      counts.insert(game_.encoder().stones(turn.position));
  }
  std::vector<int> both;
  std::ranges::set_intersection(tiers, counts, std::back_inserter(both));
  return both;
}

}  // namespace posdb::suite
