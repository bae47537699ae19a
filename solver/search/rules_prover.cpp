#include "solver/search/rules_prover.h"

#include "solver/search/proof/dfpn.h"
#include "solver/search/proof/plain_domain.h"

namespace posdb::search {
namespace {

class RulesDomain : public PlainDomain<CellSet::kWords> {
 public:
  explicit RulesDomain(const Game& game) : game_(game) {}

  State root(const Question& question) const {
    const Bitboards boards = game_.encoder().encode(question.position);
    return {{boards.left, boards.right}, question.mover, question.least == Result::Win};
  }

  std::optional<bool> examine(const State& state, Notes& /*notes*/) const {
    const std::optional<Result> result = game_.final_result(boards_of(state), state.mover);
    if (!result) return std::nullopt;
    return *result >= (state.must_win ? Result::Win : Result::Draw);
  }

  void list(const State& state, const Notes& /*notes*/, std::vector<Move>& moves) const {
    moves = game_.moves(boards_of(state), state.mover);
  }

  Branch play(const State& state, Move move) const {
    const Bitboards boards = game_.encoder().after(boards_of(state), move);
    return {{{boards.left, boards.right},
             opponent(state.mover),
             !state.must_win || !game_.can_be_drawn()}};
  }

 private:
  static Bitboards boards_of(const State& state) { return {state[Side::Left], state[Side::Right]}; }

  const Game& game_;
};

}  // namespace

std::unique_ptr<Prover> make_rules_prover(const Game& game, MemoryBudget& budget) {
  return std::make_unique<Dfpn<RulesDomain>>(RulesDomain(game), budget);
}

}  // namespace posdb::search
