#include "tools/judge/truth.h"

#include <algorithm>

#include "formats/table/coverage.h"
#include "tools/play/player.h"

namespace posdb::judge {
namespace {

bool is_in_table(const TableReader* stored, const Position& position, Side mover) {
  return stored != nullptr && !stored->is_book() && has_result(*stored, position, mover);
}

}  // namespace

Truth::Truth(const Game& game, const TableReader* stored, double seconds,
             const Resources& resources, const JobControl& control)
    : game_(game),
      stored_(stored),
      seconds_(seconds),
      control_(control),
      solver_(game.shared_from_this(), stored, resources) {}

template <class Answer>
std::optional<Answer> Truth::prove(
    const std::function<std::optional<Answer>(const Oracle&)>& ask) const {
  JobControl limited(control_, seconds_);
  try {
    return ask(SharedSolver::Client(solver_, limited, /*with_depth=*/true));
  } catch (const Stopped&) {
    control_.check();
    return std::nullopt;
  } catch (const OutOfMemory&) {
    return std::nullopt;
  }
}

std::optional<Outcome> Truth::outcome(const Position& position) const {
  return prove<Outcome>([&](const Oracle& oracle) { return oracle.outcome(position); });
}

std::optional<Result> Truth::result(const Position& position, Side mover) const {
  if (is_in_table(stored_, position, mover)) return stored_->result(position, mover);
  return prove<Result>([&](const Oracle& oracle) { return oracle.result(position, mover); });
}

std::optional<int> Truth::depth(const Position& position, Side mover) const {
  if (is_in_table(stored_, position, mover) && stored_->has_depths())
    return stored_->depth(position, mover);
  return prove<int>([&](const Oracle& oracle) { return oracle.depth(position, mover); });
}

std::optional<Move> Truth::toughest_move(const Position& position, Side mover, Result own) const {
  control_.check();
  const auto choose = [&](const Oracle& oracle) {
    return play::choose_move(oracle, position, mover);
  };
  if (is_in_table(stored_, position, mover)) return choose(*stored_);
  if (std::optional<Move> move = prove<Move>(choose)) return move;
  for (const Move& move : game_.rules().moves(position, mover)) {
    if (own == Result::Loss || result(after(position, move), opponent(mover)) == -own) return move;
  }
  return std::nullopt;
}

bool Truth::stores(const Position& position, bool with_depth) const {
  return stored_ != nullptr && stored_->knows(position) && (stored_->has_depths() || !with_depth);
}

Question Truth::question(Position position, Side mover) const {
  Question question{std::move(position), mover};
  if (!game_.rules().legal(question.position)) {
    question.outcome = Outcome::Illegal;
    return question;
  }
  if (!stores(question.position)) {
    question.result = result(question.position, mover);
    return question;
  }
  question.outcome = stored_->outcome(question.position);
  question.result = stored_->result(question.position, mover);
  if (stored_->is_book()) return question;
  const std::vector<Option> all = options(*stored_, question.position, mover);
  for (const auto& [move, kept] : all) {
    if (kept == question.result) question.best.push_back(move);
  }
  question.share_of_bad_moves = static_cast<double>(all.size() - question.best.size()) /
                                static_cast<double>(std::max<std::size_t>(all.size(), 1));
  return question;
}

}  // namespace posdb::judge
