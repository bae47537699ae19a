// Nim: a move takes any number of stones from one heap, and who cannot move loses.

#include <algorithm>
#include <functional>
#include <numeric>

#include "generator/families/families.h"
#include "generator/game/explanation.h"

namespace posdb {
namespace {

class Nim final : public Game {
 public:
  explicit Nim(const GameSpec& spec) : Game(spec, make_heap_encoder(spec.heaps)) {}

  bool legal(const Bitboards& /*boards*/) const override { return true; }
  bool can_be_illegal() const override { return false; }
  bool can_be_drawn() const override { return false; }

  std::vector<Move> moves(const Bitboards& boards, Side /*side*/) const override {
    std::vector<Move> moves;
    for (int heap = 0; heap < sites(); ++heap) {
      const State size = encoder().get(boards, heap);
      for (State left = 0; left < size; ++left) moves.push_back({heap, left});
    }
    return moves;
  }

  Endings endings(SetAlgebra& sets) const override {
    PositionSet no_move = sets.all();
    for (int heap = 0; heap < sites(); ++heap) no_move &= sets.is(heap, 0);
    const PositionSet has_won = spec().misere ? no_move : sets.none();
    return {sets.none(), has_won, has_won, sets.none()};
  }

  /// The largest heap first, where a diagram has one node.
  std::vector<int> site_order() const override {
    std::vector<int> order(sites());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](int heap) { return spec().heaps[heap]; });
    return order;
  }

  std::vector<int> symmetry_key(const Position& position) const override {
    std::vector<int> heaps(position.begin(), position.end());
    std::ranges::sort(heaps);
    return heaps;
  }

  Wording wording() const override {
    const std::string move = "takes one stone or more from one heap";
    return {.moves = {move, move}, .endings = {stuck_in_words(stuck())}};
  }

  bool last_move_wins() const override { return true; }

  /// Bouton's theorem.
  std::optional<int> nimber(const Position& position) const override {
    return std::accumulate(position.begin(), position.end(), 0, std::bit_xor<int>{});
  }
};

}  // namespace

GamePtr make_nim(const GameSpec& spec) { return std::make_shared<Nim>(spec); }

}  // namespace posdb
