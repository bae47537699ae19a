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

namespace {

Position after_random_moves(const Rules& rules, Position position, std::uint64_t turns,
                            Random& random) {
  // A table with hands holds only what alternate play reaches.
  const bool alternates = rules.encoder().hand() > 0;
  for (const std::uint64_t first = alternates ? random() : 0; turns > 0; --turns) {
    const std::vector<Move> moves =
        rules.moves(position, kSides[(alternates ? first + turns : random()) % 2]);
    if (moves.empty() && alternates) break;
    if (!moves.empty()) position = after(std::move(position), moves[random() % moves.size()]);
  }
  return position;
}

/// Most arrangements have other counts than play can lead to, so one in four is a shuffle instead.
Position where_pieces_move(const Rules& rules, const Position& root, Random& random) {
  Position played = after_random_moves(rules, root, random() % (2 * root.size() + 1), random);
  if (random() % 4 != 0) return played;
  Position shuffled = played;
  for (int to = 0; const int from : random_order(rules.encoder().cells(), random))
    shuffled[to++] = played[from];
  return shuffled;
}

}  // namespace

Position random_position(const Game& game, const Position& root, Random& random) {
  if (game.structure().pieces_move) return where_pieces_move(game.rules(), root, random);
  Position position = root;
  if (random() % 4 == 0) {
    for (const int site : game.rules().open_sites(root))
      position[site] = static_cast<State>(random() % game.rules().states_from(root, site));
    return position;
  }
  return after_random_moves(game.rules(), root,
                            random() % (game.rules().open_sites(root).size() + 1), random);
}

}  // namespace posdb
