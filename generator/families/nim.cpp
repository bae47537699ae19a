// Nim: a move takes any number of stones from one heap, and who cannot move loses.

#include "generator/families/nim.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include "generator/game/explanation.h"
#include "generator/game/lazy.h"
#include "generator/game/packed_rules.h"
#include "posdb/error.h"

namespace posdb {
namespace {

Encoder encoder_of(std::vector<int> heaps) {
  for (int& states : heaps) ++states;
  return {SiteKind::Heap, std::move(heaps)};
}

/// Each heap is packed into a binary field of the first plane, as wide as its largest size needs:
///
///     nim:3,4,5 at 1,0,4        bit   7 6 5  4 3 2  1 0
///                           plane 0   1 0 0  0 0 0  0 1
class NimRules final : public PackedRules<LargeBoards> {
 public:
  using PackedRules::legal;

  explicit NimRules(const GameSpec& spec)
      : PackedRules(encoder_of(spec.heaps), {spec.heaps.begin(), spec.heaps.end()},
                    spec.misere ? Result::Win : Result::Loss) {
    for (const State heap : start()) fields_.push_back(fields_.back() + std::bit_width(heap));
    if (fields_.back() > kMaxSites)
      throw InputError(fmt::format("the heaps need {} binary digits in all; the limit is {}",
                                   fields_.back(), kMaxSites));
  }

  Boards pack(const Position& position) const override {
    Boards boards{};
    for (int heap = 0; heap < std::ssize(position); ++heap) resize(boards, heap, position[heap]);
    return boards;
  }

  Boards after(const Boards& boards, const Move& move) const override {
    Boards next = boards;
    resize(next, move.site(), move.to());
    return next;
  }

  bool legal(const Boards& /*boards*/) const override { return true; }
  std::optional<Outcome> verdict(const Boards& /*boards*/) const override { return std::nullopt; }
  bool can_move(const Boards& boards, Side /*side*/) const override {
    return !boards.planes[0].empty();
  }

  void add_moves(const Boards& boards, Side /*side*/, std::vector<Move>& moves) const override {
    for (int heap = 0; heap < encoder().sites(); ++heap) {
      for (State left = 0, all = size(boards, heap); left < all; ++left)
        moves.emplace_back(heap, left);
    }
  }

  Side likely_turn(const Position& /*position*/) const override { return Side::Left; }
  bool reachable(const Position& /*position*/) const override { return true; }
  bool is_open(const Position& /*root*/, int /*heap*/) const override { return true; }
  int states_from(const Position& root, int heap) const override { return root[heap] + 1; }

 private:
  State size(const Boards& boards, int heap) const {
    int stones = 0;
    for (int bit = fields_[heap + 1] - 1; bit >= fields_[heap]; --bit)
      stones = 2 * stones + static_cast<int>(boards.planes[0].contains(bit));
    return static_cast<State>(stones);
  }

  void resize(Boards& boards, int heap, State stones) const {
    for (int bit = fields_[heap]; bit < fields_[heap + 1]; ++bit, stones /= 2)
      stones % 2 != 0 ? boards.planes[0].insert(bit) : boards.planes[0].erase(bit);
  }

  std::vector<int> fields_ = {0};  ///< Where each starts.
};

Formulas nim_formulas(const GameSpec& spec) {
  std::vector<int> heaps(spec.heaps.size());
  std::iota(heaps.begin(), heaps.end(), 0);
  // The largest heap comes first, where a diagram has one node.
  std::vector<int> order = heaps;
  std::ranges::stable_sort(order, std::greater{}, [&](int heap) { return spec.heaps[heap]; });
  const auto endings = [heaps, misere = spec.misere](SetAlgebra& sets) {
    PositionSet no_move = sets.all();
    for (const int heap : heaps) no_move &= sets.is(heap, 0);
    const PositionSet has_won = misere ? no_move : sets.none();
    return Endings{sets.none(), has_won, has_won, sets.none(), no_move};
  };
  return {endings, lazy([order] { return order; }), heaps, /*stops_at_end=*/false,
          /*excludes_positions=*/false};
}

/// Bouton's theorem.
int nim_sum(const Position& heaps) {
  return std::accumulate(heaps.begin(), heaps.end(), 0, std::bit_xor<int>{});
}

std::vector<int> sorted_heaps(const Position& position) {
  std::vector<int> heaps(position.begin(), position.end());
  std::ranges::sort(heaps);
  return heaps;
}

}  // namespace

Game make_nim(const GameSpec& spec) {
  const auto rules = std::make_shared<NimRules>(spec);
  const std::string move = "takes one stone or more from one heap";
  return {spec,
          rules,
          nim_formulas(spec),
          {.impartial = true,
           .can_be_drawn = false,
           .last_move_wins = true,
           .nimber = nim_sum,
           .symmetry_key = sorted_heaps},
          {.letters = ".X",
           .geometry = {.links = Graph(rules->encoder().sites())},
           .wording = {.moves = {move, move}, .endings = {stuck_in_words(rules->stuck())}}}};
}

}  // namespace posdb
