#include "solver/book/opening.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>

#include "formats/text/units.h"

namespace posdb::book {

Opening::Opening(const Game& game, const Position& root, int moves, std::size_t memory,
                 const JobControl& control)
    : bytes_for_each_(6 * (48 + sizeof(State) * root.size())),
      symmetries_(symmetries_and_mirrors(game)) {
  std::vector<std::vector<Position>> by_ply = walk(game, root, moves, memory, control);
  std::vector<std::vector<Situation>> needed(by_ply.size());
  for (std::size_t ply = 0; ply < by_ply.size(); ++ply) {
    for (Position& position : by_ply[ply]) {
      control.check();
      for (const Side mover : kSides)
        situations_.push_back(
            needed[ply].emplace_back(least_image({mover, position}, symmetries_)));
      positions_.push_back(std::move(position));
    }
  }
  std::sort(situations_.begin(), situations_.end());
  situations_.erase(std::unique(situations_.begin(), situations_.end()), situations_.end());
  for (std::vector<bool> is_listed(situations_.size()); !needed.empty(); needed.pop_back()) {
    std::vector<std::size_t>& numbers = plies_.emplace_back();
    for (const Situation& situation : needed.back()) {
      const std::size_t number =
          std::lower_bound(situations_.begin(), situations_.end(), situation) - situations_.begin();
      if (!is_listed[number]) numbers.push_back(number);
      is_listed[number] = true;
    }
  }
}

/// The positions that alternate play first reaches with each move.
std::vector<std::vector<Position>> Opening::walk(const Game& game, const Position& root, int moves,
                                                 std::size_t memory, const JobControl& control) {
  std::unordered_map<Position, std::array<bool, 2>, boost::hash<Position>> movers_met;
  std::vector<std::vector<Position>> by_ply(1);
  std::vector<Situation> reached;
  const auto reach = [&](Situation situation) {
    const auto [place, is_new] = movers_met.try_emplace(situation.position);
    if (is_new) by_ply.back().push_back(situation.position);
    if (!std::exchange(place->second[index(situation.mover)], true))
      reached.push_back(std::move(situation));
    if (movers_met.size() > kMostPositions)
      throw InputError(
          fmt::format("`opening`: a book holds up to {} positions, and {} moves pass that",
                      grouped(std::to_string(kMostPositions)), by_ply.size() - 1));
    if (movers_met.size() * bytes_for_each_ > memory)
      throw OutOfMemory(fmt::format("out of memory: the positions of the book need more than {}",
                                    format_bytes(memory)));
  };
  for (const Side mover : kSides) {
    if (game.rules().turn(root).value_or(mover) == mover) reach({mover, root});
  }
  while (std::ssize(by_ply) <= moves && !reached.empty()) {
    by_ply.emplace_back();
    for (const auto& [mover, position] : std::exchange(reached, {})) {
      control.check();
      for (const Move& move : game.rules().moves(position, mover))
        reach({opponent(mover), after(position, move)});
    }
  }
  return by_ply;
}

std::size_t Opening::bytes() const { return positions_.size() * bytes_for_each_; }

std::optional<std::size_t> Opening::number_of(const Situation& situation) const {
  const Situation key = least_image(situation, symmetries_);
  const auto found = std::lower_bound(situations_.begin(), situations_.end(), key);
  if (found == situations_.end() || *found != key) return std::nullopt;
  return found - situations_.begin();
}

}  // namespace posdb::book
