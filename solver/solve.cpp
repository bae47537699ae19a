#include "solver/solve.h"

#include <chrono>
#include <future>
#include <map>

#include "solver/generate.h"
#include "solver/runtime/parallel.h"
#include "solver/value/calculator.h"

namespace posdb {
namespace {

/// The classes of a position and its options, from their values.
class ValueOracle final : public Oracle {
 public:
  ValueOracle(GamePtr game, const Position& position, std::size_t memory, const JobControl& control)
      : game_(std::move(game)) {
    known_[position] = Outcome::Illegal;
    const Bitboards boards = game_->encoder().encode(position);
    if (!game_->legal(boards)) return;
    value::Calculator calculator(memory, control);
    const auto learn = [&](const Position& next) {
      known_[next] = calculator.values().outcome(calculator.value(game_, next));
    };
    learn(position);
    for (const Side side : kSides) {
      for (const Move move : game_->moves(boards, side)) learn(after(position, move));
    }
  }

  const Game& game() const override { return *game_; }
  Outcome outcome(const Position& position) const override { return known_.at(position); }

 private:
  GamePtr game_;
  std::map<Position, Outcome> known_;
};

/// For a position that has no options.
class RulesOracle final : public Oracle {
 public:
  explicit RulesOracle(GamePtr game) : game_(std::move(game)) {}

  const Game& game() const override { return *game_; }
  Outcome outcome(const Position& position) const override {
    const Bitboards boards = game_->encoder().encode(position);
    return game_->legal(boards) ? game_->ending(boards).value() : Outcome::Illegal;
  }

 private:
  GamePtr game_;
};

using Answer = std::unique_ptr<const Oracle>;

Answer race(const GamePtr& game, const Position& position, int threads, std::size_t memory,
            JobControl& control) {
  using namespace std::chrono_literals;
  std::array<JobControl, 2> controls;
  std::array<std::future<Answer>, 2> runners;
  // Whoever is still running must be told to stop before its future waits for it.
  const std::shared_ptr<void> stop_all(nullptr, [&](void* /*none*/) {
    for (JobControl& runner : controls) runner.stop();
  });
  runners[0] = std::async(std::launch::async, [&]() -> Answer {
    return std::make_unique<ValueOracle>(game, position, memory / 2, controls[0]);
  });
  if (runners[0].wait_for(30ms) != std::future_status::ready) {
    runners[1] = std::async(std::launch::async, [&]() -> Answer {
      return solve_from(game, position, {threads - 1, memory / 2, &controls[1]});
    });
  }
  for (std::size_t i = 0;; i = 1 - i) {
    control.check();
    if (!runners[i].valid() || runners[i].wait_for(2ms) != std::future_status::ready) continue;
    try {
      return runners[i].get();
    } catch (const Error&) {
      if (!runners[1 - i].valid()) throw;
    }
  }
}

}  // namespace

std::unique_ptr<const Oracle> solve_from(const GamePtr& game, const Position& position,
                                         const Resources& resources, bool depth) {
  game->check(position);
  const Bitboards boards = game->encoder().encode(position);
  if (!game->legal(boards) || (game->ending(boards) && !depth))
    return std::make_unique<RulesOracle>(game);
  // Past this many empty cells, the frontier engine solves the whole game sooner.
  constexpr int kMostEmpty = 18;
  const bool whole = !depth && std::ranges::count(position, kEmpty) > kMostEmpty &&
                     better_engine(*game) == Engine::Frontier;
  return solve_in_memory(
      *game, {.resources = resources, .from = whole ? game->start() : position, .depth = depth});
}

std::unique_ptr<const Oracle> solve(const GamePtr& game, const Position& position,
                                    const Resources& resources) {
  game->check(position);
  if (!value::has_values(*game)) return solve_from(game, position, resources);
  Answer answer;
  run_job(resources, [&](MemoryBudget& budget, JobControl& control) {
    control.begin("solving");
    constexpr int kFewCells = 20;
    if (thread_count() > 1) {
      answer = race(game, position, thread_count(), budget.room(), control);
    } else if (game->impartial() || std::ranges::count(position, kEmpty) <= kFewCells) {
      answer = std::make_unique<ValueOracle>(game, position, budget.room(), control);
    } else {
      answer = solve_from(game, position, resources);
    }
  });
  return answer;
}

}  // namespace posdb
