#include "tools/play/analysis.h"

#include <algorithm>
#include <boost/scope_exit.hpp>
#include <cmath>
#include <span>

#include "solver/exhaustive.h"

namespace posdb::play {

double seconds_worth_a_table(const Game& game, const Position& root, bool with_depths) {
  constexpr double kLongWait = 60;
  constexpr double kShortWait = 3;
  constexpr unsigned kMostCellsOfSmallBoard = 36;
  if (!search::Searcher::can_search(game)) return INFINITY;
  // Only the dense engine's forecast is quick. For the others it is sooner to try.
  if (game.structure().pieces_move)
    return seconds_by_table(game, {.from = root, .depth = with_depths}) < kLongWait ? INFINITY : 0;
  const bool is_small = is_within(game.rules(), root, kMostCellsOfSmallBoard);
  const Attempt first =
      choose_attempts(game, root, Method::Auto, /*with_depth=*/false, /*whole_game=*/true).front();
  if (first.kind == Attempt::Kind::Search) return is_small ? kShortWait : 0;
  return is_small ? kLongWait : kShortWait;
}

Analysis::Analysis(const Game& game, Position position, Side mover, Moves moves, bool with_depths)
    : game_(&game), position_(std::move(position)), mover_(mover), with_depths_(with_depths) {
  constexpr double kRoundsBetweenOtherSidesMoves = 3;
  for (const Side side : kSides) {
    std::vector<Question>& questions = questions_[index(side)];
    questions.push_back({.result = game.rules().final_result(position_, side)});
    if (side != mover && moves == Moves::OfMover) continue;
    for (const Move& move : game.rules().moves(position_, side)) {
      questions.push_back(
          {.move = move,
           .rounds_between_turns = side == mover ? 1 : kRoundsBetweenOtherSidesMoves});
    }
    if (side == mover) questions[0].rounds_between_turns /= static_cast<double>(questions.size());
  }
}

/// Of the moves, only those that win need a depth, to tell the quickest.
bool Analysis::is_open(const Question& question) const {
  if (!question.result) return true;
  const bool needs_depth =
      question.move ? question.result == Result::Win : question.result != Result::Draw;
  return with_depths_ && needs_depth && !question.depth;
}

bool Analysis::is_complete() const {
  return std::ranges::all_of(questions_, [&](const std::vector<Question>& questions) {
    return std::ranges::none_of(questions, [&](const Question& one) { return is_open(one); });
  });
}

void Analysis::advance(Solver& solver, double seconds) {
  const auto deadline = JobControl::after(seconds);
  solver.options().seconds = seconds;
  solver.prepare(position_);
  try {
    do {
      Question* next = nullptr;
      Side asked = mover_;
      for (const Side side : {mover_, opponent(mover_)}) {
        for (Question& question : questions_[index(side)]) {
          if (!is_open(question) || (next != nullptr && next->round <= question.round)) continue;
          next = &question;
          asked = side;
        }
      }
      if (next == nullptr) return;
      // A result counts even if the time runs out before its depth is found.
      BOOST_SCOPE_EXIT_ALL(&) { infer(); };
      ask(solver, asked, *next);
    } while (std::chrono::steady_clock::now() < deadline);
  } catch (const Stopped&) {
    return;  // The search remembers, so the question's next turn goes on from here.
  }
}

void Analysis::ask(Solver& solver, Side side, Question& question) const {
  constexpr double kFirstNodes = 4;
  constexpr double kLastDoubling = 40;
  const auto nodes =
      static_cast<std::uint64_t>(kFirstNodes * std::exp2(std::min(question.round, kLastDoubling)));
  question.round += question.rounds_between_turns;
  solver.within_nodes(nodes, [&] {
    const std::optional<Move>& move = question.move;
    if (!question.result) {
      question.result = move ? -solver.result(after(position_, *move), opponent(side))
                             : solver.result(position_, side);
    }
    if (!is_open(question)) return;
    question.depth = move ? depth_if_played(solver.oracle(), position_, side, *move)
                          : solver.depth(position_, side);
  });
}

void Analysis::infer() {
  for (const Side side : {mover_, opponent(mover_)}) {
    std::optional<Result>& own = questions_[index(side)][0].result;
    const std::span<Question> moves = std::span(questions_[index(side)]).subspan(1);
    if (!own && !moves.empty()) {
      const std::optional<Result> best = std::ranges::max(moves, {}, &Question::result).result;
      const auto is_known = [](const Question& move) { return move.result.has_value(); };
      if (best == Result::Win || std::ranges::all_of(moves, is_known)) own = best;
    }
    if (own == Result::Loss) {
      for (Question& move : moves) move.result = Result::Loss;
    }
    std::optional<Result>& other = questions_[index(opponent(side))][0].result;
    if (own && !other) other = search::Searcher::implied_for_other(*game_, *own);
  }
}

std::optional<Outcome> Analysis::outcome() const {
  const std::optional<Result> left = result(Side::Left);
  const std::optional<Result> right = result(Side::Right);
  return left && right ? std::optional(outcome_of(*left, *right)) : std::nullopt;
}

Panel Analysis::panel(Side side) const {
  const std::vector<Question>& questions = questions_[index(side)];
  std::vector<MarkedMove> moves;
  for (const Question& question : questions) {
    if (question.move) moves.push_back({*question.move, question.result, question.depth});
  }
  return make_panel(*game_, side, questions[0].result, questions[0].depth, std::move(moves));
}

}  // namespace posdb::play
