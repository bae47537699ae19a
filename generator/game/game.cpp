#include "generator/game/game.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "posdb/error.h"

namespace posdb {

Position Game::start() const {
  Position position(sites(), kEmpty);
  std::copy(spec_.heaps.begin(), spec_.heaps.end(), position.begin());
  return position;
}

void Game::check(const Position& position) const {
  if (std::ssize(position) != sites()) {
    throw InputError(fmt::format("the position has {} sites, where {} has {}", position.size(),
                                 spec_.name, sites()));
  }
  const int cell_states = static_cast<int>(letters().size());
  for (std::size_t site = 0; site < position.size(); ++site) {
    if (position[site] >= (spec_.heaps.empty() ? cell_states : spec_.heaps[site] + 1)) {
      throw InputError(fmt::format("site {} of {} cannot hold {}", spec_.names[site], spec_.name,
                                   position[site]));
    }
  }
}

Side Game::side_to_move(const Position& position) const {
  if (const std::optional<Side> side = turn(position)) return *side;
  throw InputError(
      "play can reach this position with either side to move; name the side to move, or give the "
      "moves");
}

Side Game::likely_turn(const Position& position) const {
  const bool left_is_ahead =
      std::ranges::count(position, kLeft) > std::ranges::count(position, kRight);
  return left_is_ahead && !impartial() ? Side::Right : Side::Left;
}

bool Game::reachable(const Position& position) const {
  if (impartial()) return legal(encoder_->encode(position));
  // Most arrangements fail by their counts, so those come first.
  std::int16_t lead = 0;
  for (const State state : position)
    lead = static_cast<std::int16_t>(lead + (state == kLeft ? 1 : 0) - (state == kRight ? 1 : 0));
  if (lead != 0 && lead != 1) return false;
  const Bitboards boards = encoder_->encode(position);
  if (!legal(boards)) return false;
  if (boards.left.empty() || !ending(boards)) return true;
  // Fewer stones never end a game, so only the last move is in question.
  for (const int cell : lead == 1 ? boards.left : boards.right) {
    if (!ending(encoder_->after(boards, {cell, kEmpty}))) return true;
  }
  return false;
}

std::optional<Outcome> Game::ending(const Bitboards& boards) const {
  for (const Side side : kSides) {
    if (!moves(boards, side).empty()) return std::nullopt;
  }
  return outcome_of(stuck(), stuck());
}

std::vector<int> Game::open_sites(const Position& root) const {
  std::vector<int> open;
  for (int site = 0; site < sites(); ++site) {
    if (is_open(root, site)) open.push_back(site);
  }
  return open;
}

std::optional<Result> Game::final_result(const Bitboards& boards, Side mover) const {
  if (!moves(boards, mover).empty()) return std::nullopt;
  const std::optional<Outcome> over = ending(boards);
  return over ? result_for(*over, mover) : stuck();
}

void Game::enumerate(int stones, std::uint64_t begin, std::uint64_t end,
                     const Encoder::Visitor& visit) const {
  encoder_->enumerate(stones, begin, end, [&](const Bitboards& boards) {
    if (legal(boards)) visit(boards);
  });
}

std::vector<Move> Game::placements(const CellSet& cells, State stone) {
  // Most words are empty, and counting their bits can cost a call each.
  std::size_t words = CellSet::kWords;
  while (words > 0 && cells.word(words - 1) == 0) --words;
  std::size_t count = 0;
  for (std::size_t i = 0; i < words; ++i) count += std::popcount(cells.word(i));
  std::vector<Move> moves(count);
  auto cell = cells.begin();
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) ++cell;
    moves[i].site = *cell;
    moves[i].to = stone;
  }
  return moves;
}

}  // namespace posdb
