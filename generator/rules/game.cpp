#include "generator/rules/game.h"

#include <fmt/format.h>

#include <algorithm>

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
  const bool left_is_ahead =
      std::ranges::count(position, kLeft) > std::ranges::count(position, kRight);
  return left_is_ahead && !impartial() ? Side::Right : Side::Left;
}

bool Game::reachable(const Position& position) const {
  const Bitboards boards = encoder_->encode(position);
  if (impartial()) return legal(boards);
  const int lead = boards.left.size() - boards.right.size();
  if ((lead != 0 && lead != 1) || !legal(boards)) return false;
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
  std::vector<Move> moves;
  moves.reserve(cells.size());
  for (const int cell : cells) moves.push_back({cell, stone});
  return moves;
}

}  // namespace posdb
