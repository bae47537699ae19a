#include "solver/exhaustive.h"

#include <algorithm>
#include <boost/scope_exit.hpp>
#include <cmath>
#include <future>

#include "solver/method.h"
#include "solver/runtime/parallel.h"
#include "solver/value/value_oracle.h"

namespace posdb {
namespace {

using Stored = std::unique_ptr<const Oracle>;

/// Most values are found in less, and then no table is begun.
constexpr std::chrono::duration<double> kHeadStart(0.03);

Stored values_of(const GamePtr& game, const Position& root, std::size_t memory,
                 const JobControl& control) {
  value::Calculator calculator(memory, control);
  return std::make_unique<value::ValueOracle>(game, root, calculator);
}

Stored race(const GamePtr& game, const Position& root, int threads, std::size_t memory,
            JobControl& control) {
  using namespace std::chrono_literals;
  std::array<JobControl, 2> controls;
  std::array<std::future<Stored>, 2> runners;
  // Whoever is still running must be told to stop before its future waits for it.
  BOOST_SCOPE_EXIT_ALL(&) {
    for (JobControl& runner : controls) runner.stop();
  };
  runners[0] = std::async(std::launch::async,
                          [&] { return values_of(game, root, memory / 2, controls[0]); });
  if (runners[0].wait_for(kHeadStart) != std::future_status::ready) {
    runners[1] = std::async(std::launch::async, [&] {
      return solve_by_table(*game, root, {.resources = {threads - 1, memory / 2, &controls[1]}});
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

/// The values go on from their memo at each turn. The table must start again, so the turns double.
/// If one of the two fails, the other gets all the time and all the memory.
Stored take_turns(const GamePtr& game, const Position& root, std::size_t memory,
                  JobControl& control) {
  JobControl turn(control, 0.0);
  std::optional<value::Calculator> calculator(std::in_place, memory / 2, turn);
  for (std::chrono::duration<double> length = kHeadStart;;) {
    try {
      turn.allow(length.count());
      return std::make_unique<value::ValueOracle>(game, root, *calculator);
    } catch (const Stopped&) {
      control.check();
    } catch (const Error&) {
      calculator.reset();
      return solve_by_table(*game, root, {.resources = {1, memory, &control}});
    }
    length *= 2;
    try {
      turn.allow(length.count());
      return solve_by_table(*game, root, {.resources = {1, memory / 2, &turn}});
    } catch (const Stopped&) {
      control.check();
    } catch (const Error&) {
      calculator.reset();
      return values_of(game, root, memory, control);
    }
  }
}

}  // namespace

bool has_engine(const Game& game, const JobOptions& job) {
  return std::ranges::any_of(engines(),
                             [&](const Engine* engine) { return !engine->objection(game, job); });
}

double seconds_by_table(const Game& game, const JobOptions& job) {
  if (!has_engine(game, job)) return INFINITY;
  const Header header{.root = job.from.value(), .has_depth = job.depth};
  return choose_engine(game, job).forecast(game, header, job, JobControl{}).seconds;
}

Stored solve_by_table(const Game& game, const Position& root, const JobOptions& job) {
  // Past this many empty cells, an engine that takes only whole games is still the sooner done.
  constexpr unsigned kMostEmpty = 18;
  JobOptions from_root = job;
  from_root.from = root;
  if (is_within(game.rules(), root, kMostEmpty) ||
      !choose_engine(game, job).objection(game, from_root))
    return solve_in_memory(game, from_root);
  return solve_in_memory(game, job);
}

Stored solve_by_values(const GamePtr& game, const Position& root, const Resources& resources) {
  Stored found;
  run_job(resources, [&](MemoryBudget& budget, JobControl& control) {
    control.begin("solving");
    found = values_of(game, root, budget.room(), control);
  });
  return found;
}

Stored solve_by_values_or_table(const GamePtr& game, const Position& root,
                                const Resources& resources) {
  Stored found;
  run_job(resources, [&](MemoryBudget& budget, JobControl& control) {
    control.begin("solving");
    found = thread_count() > 1 ? race(game, root, thread_count(), budget.room(), control)
                               : take_turns(game, root, budget.room(), control);
  });
  return found;
}

}  // namespace posdb
