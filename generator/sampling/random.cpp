#include "generator/sampling/random.h"

#include <algorithm>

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
  const Encoder& encoder = game.encoder();
  Position position = root;
  if (random() % 4 == 0) {
    for (const int site : game.open_sites(root))
      position[site] = static_cast<State>(random() % game.states_from(root, site));
    return position;
  }
  Bitboards boards = encoder.encode(position);
  for (std::uint64_t turns =
           random() % (game.kind() == SiteKind::Heap ? game.sites() + 1
                                                     : std::ranges::count(root, kEmpty) + 1);
       turns > 0; --turns) {
    const std::vector<Move> moves = game.moves(boards, kSides[random() % 2]);
    if (!moves.empty()) boards = encoder.after(boards, moves[random() % moves.size()]);
  }
  return encoder.decode(boards);
}

}  // namespace posdb
