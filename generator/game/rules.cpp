#include "generator/game/rules.h"

#include "posdb/error.h"

namespace posdb {

Side Rules::side_to_move(const Position& position) const {
  if (const std::optional<Side> side = turn(position)) return *side;
  throw InputError(
      "play can reach this position with either side to move; name the side to move, or give the "
      "moves");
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
