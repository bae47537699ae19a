#include "generator/game/rules.h"

#include "posdb/error.h"

namespace posdb {

void check_length_of_play(std::size_t moves) {
  constexpr std::size_t kLongest = 1000;
  if (moves > kLongest)
    throw InputError(
        "play from this position can last for more than the limit of 1000 moves, which only a "
        "table takes");
}

Side Rules::side_to_move(const Position& position) const {
  if (const std::optional<Side> side = turn(position)) return *side;
  throw InputError(
      "the stones do not tell whose turn it is, since play may reach them with either side to "
      "move; name the side to move, or give the moves");
}

std::vector<int> Rules::open_sites(const Position& root) const {
  std::vector<int> open;
  for (int site = 0; site < encoder_.sites(); ++site) {
    if (is_open(root, site)) open.push_back(site);
  }
  return open;
}

int Rules::fixed_stones(const Position& root) const {
  Position fixed = root;
  for (const int site : open_sites(root)) fixed[site] = kEmpty;
  return encoder_.stones(fixed);
}

}  // namespace posdb
