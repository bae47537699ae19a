#include "solver/search/rules_prover.h"

#include <algorithm>

#include "generator/game/packed_rules.h"
#include "solver/search/proof/board_symmetries.h"
#include "solver/search/proof/dfpn.h"
#include "solver/search/proof/plain_domain.h"

namespace posdb::search {
namespace {

template <class Boards>
class RulesDomain : public PlainDomain<Boards> {
 public:
  using typename PlainDomain<Boards>::Node;
  using typename PlainDomain<Boards>::Notes;
  using typename PlainDomain<Boards>::Branch;
  using Choice = Move;

  static constexpr bool kWidensForThreads = true;

  RulesDomain(const PackedRules<Boards>& rules, const Game& game)
      : rules_(rules), can_be_drawn_(game.structure().can_be_drawn), symmetries_(game) {}

  Node root(const Question& question) const {
    return {rules_.pack(question.position), question.mover, question.least == Result::Win};
  }

  std::optional<bool> examine(const Node& node, Notes& /*notes*/) const {
    const std::optional<Result> result = rules_.final_result(node.boards, node.mover);
    if (!result) return std::nullopt;
    return *result >= (node.must_win ? Result::Win : Result::Draw);
  }

  /// Those first that win at once, and then those that leave the fewest replies.
  void list(const Node& node, const Notes& /*notes*/, std::vector<Move>& moves) {
    rules_.add_moves(node.boards, node.mover, moves);
    ranked_.clear();
    for (const Move& move : moves)
      ranked_.emplace_back(prospects(rules_.after(node.boards, move), opponent(node.mover)), move);
    std::ranges::stable_sort(ranked_, {}, &Ranked::first);
    std::ranges::transform(ranked_, moves.begin(), &Ranked::second);
  }

  static std::size_t focus(std::size_t moves) { return 1 + moves / 8; }

  Branch play(const Node& node, const Move& move) const {
    return {{symmetries_.least(rules_.after(node.boards, move)), opponent(node.mover),
             !node.must_win || !can_be_drawn_}};
  }

  static Move move_of(const Node& /*node*/, const Move& move) { return move; }

 private:
  using Ranked = std::pair<int, Move>;

  /// How good a position looks to its mover: by its result, or else by the moves that it leaves.
  int prospects(const Boards& boards, Side mover) {
    constexpr int kWin = 1 << 20;
    if (const std::optional<Outcome> over = rules_.verdict(boards))
      return kWin * static_cast<int>(result_for(*over, mover));
    replies_.clear();
    rules_.add_moves(boards, mover, replies_);
    return replies_.empty() ? kWin * static_cast<int>(rules_.stuck())
                            : static_cast<int>(replies_.size());
  }

  const PackedRules<Boards>& rules_;
  bool can_be_drawn_;
  BoardSymmetries<Boards> symmetries_;
  std::vector<Ranked> ranked_;
  std::vector<Move> replies_;
};

}  // namespace

std::unique_ptr<Prover> make_rules_prover(const Game& game, MemoryBudget& budget) {
  return with_packed(
      game.rules(),
      [&]<class Boards>(const PackedRules<Boards>& packed) -> std::unique_ptr<Prover> {
        return std::make_unique<Dfpn<RulesDomain<Boards>>>(RulesDomain(packed, game), budget);
      });
}

}  // namespace posdb::search
