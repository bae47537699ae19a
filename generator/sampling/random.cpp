#include "generator/sampling/random.h"

#include <utility>

namespace posdb {

std::vector<int> random_order(int size, Random& random) {
  std::vector<int> order(size);
  for (int i = 0; i < size; ++i) {
    order[i] = i;
    std::swap(order[i], order[random() % (i + 1)]);
  }
  return order;
}

Position random_position(const Game& game, const Position& root, Random& random) {
  Position position = root;
  if (random() % 4 == 0) {
    for (const int site : game.rules().open_sites(root))
      position[site] = static_cast<State>(random() % game.rules().states_from(root, site));
    return position;
  }
  for (std::uint64_t turns = random() % (game.rules().open_sites(root).size() + 1); turns > 0;
       --turns) {
    const std::vector<Move> moves = game.rules().moves(position, kSides[random() % 2]);
    if (!moves.empty()) position = after(std::move(position), moves[random() % moves.size()]);
  }
  return position;
}

}  // namespace posdb
