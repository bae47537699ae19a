#include "solver/search/rules_prover.h"

#include "generator/game/packed_rules.h"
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

  RulesDomain(const PackedRules<Boards>& rules, bool can_be_drawn)
      : rules_(rules), can_be_drawn_(can_be_drawn) {}

  Node root(const Question& question) const {
    return {rules_.pack(question.position), question.mover, question.least == Result::Win};
  }

  std::optional<bool> examine(const Node& node, Notes& /*notes*/) const {
    const std::optional<Result> result = rules_.final_result(node.boards, node.mover);
    if (!result) return std::nullopt;
    return *result >= (node.must_win ? Result::Win : Result::Draw);
  }

  void list(const Node& node, const Notes& /*notes*/, std::vector<Move>& moves) const {
    rules_.add_moves(node.boards, node.mover, moves);
  }

  Branch play(const Node& node, const Move& move) const {
    return {
        {rules_.after(node.boards, move), opponent(node.mover), !node.must_win || !can_be_drawn_}};
  }

  static Move move_of(const Node& /*node*/, const Move& move) { return move; }

 private:
  const PackedRules<Boards>& rules_;
  bool can_be_drawn_;
};

}  // namespace

std::unique_ptr<Prover> make_rules_prover(const Rules& rules, bool can_be_drawn,
                                          MemoryBudget& budget) {
  return with_packed(
      rules, [&]<class Boards>(const PackedRules<Boards>& packed) -> std::unique_ptr<Prover> {
        return std::make_unique<Dfpn<RulesDomain<Boards>>>(RulesDomain(packed, can_be_drawn),
                                                           budget);
      });
}

}  // namespace posdb::search
