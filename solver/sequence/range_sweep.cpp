#include "solver/sequence/range_sweep.h"

#include <map>

#include "solver/sequence/octal_game.h"
#include "solver/solve.h"
#include "solver/value/evaluator.h"

namespace posdb::sequence {
namespace {

/// Finds the values of a family's starts. The memo of its largest game serves those that are part
/// of that, and the sums and comparisons of values serve all.
class FamilyEvaluator {
 public:
  FamilyEvaluator(const Game& largest, std::size_t memory, const JobControl& control)
      : largest_(largest),
        control_(control),
        budget_(memory / 3 * 2),
        values_(
            memory / 3, [&control] { control.check(); }, thread_count()) {}

  void solve(const Game& game, value::Swept& swept) { swept.set_value(values_, value_of(game)); }

 private:
  ValueId value_of(const Game& game) {
    if (const std::optional<OctalGame> octal = OctalGame::of(game)) {
      std::vector<int>& nimbers = nimbers_[*octal];
      octal->extend(nimbers, game.sites());
      return values_.make(Simple{.nimber = nimbers[game.sites()]});
    }
    value::check_has_values(game);
    if (!shared_) shared_ = value::make_evaluator(largest_, values_, budget_, control_);
    if (const std::optional<ValueId> found = shared_->value_of_part(game)) return *found;
    return value::make_evaluator(game, values_, budget_, control_)->value(game.start());
  }

  const Game& largest_;
  const JobControl& control_;
  MemoryBudget budget_;
  Values values_;
  std::unique_ptr<value::Evaluator> shared_;
  std::map<OctalGame, std::vector<int>> nimbers_;
};

/// Elsewhere, a search for the winner is much the quicker.
bool is_best_swept_by_values(const Game& game) {
  return value::has_values(game) && (game.structure().impartial || game.structure().conflicts);
}

}  // namespace

Periodicity sweep(const GameRange& family, const RangeOptions& options, const Resources& resources,
                  const std::function<void(const value::Swept&)>& report) {
  const std::vector<std::string> names = family.names();
  const GamePtr largest = parse_game(names.back(), options.game);
  if (options.with_value) value::check_has_values(*largest);
  const bool by_values = options.with_value || is_best_swept_by_values(*largest);
  const bool repeats_values = options.with_value || (by_values && largest->structure().impartial);

  std::vector<std::string> terms;  // Since the last game that failed.
  const auto solve_each = [&](const std::function<void(const GamePtr&, value::Swept&)>& solve) {
    for (const std::string& game : names) {
      if (resources.control != nullptr) resources.control->check();
      value::Swept swept{.text = game};
      swept.attempt(
          [&] { solve(game == names.back() ? largest : parse_game(game, options.game), swept); });
      terms.emplace_back(repeats_values ? swept.value : name(swept.outcome));
      if (!swept.error.empty()) terms.clear();
      if (!options.with_value) swept.value.clear();
      report(swept);
    }
  };
  if (by_values) {
    run_job(resources, [&](MemoryBudget& budget, JobControl& control) {
      FamilyEvaluator evaluator(*largest, budget.room(), control);
      solve_each([&](const GamePtr& game, value::Swept& swept) { evaluator.solve(*game, swept); });
    });
  } else {
    solve_each([&](const GamePtr& game, value::Swept& swept) {
      Solver solver(game, {.resources = resources});
      solver.prepare(game->start());
      swept.outcome = solver.outcome(game->start());
    });
  }

  if (!options.with_period) return {};
  const int last = family.ranges()[0].last;
  Periodicity found{seen_period(terms, last)};
  if (found.period && repeats_values) {
    run_job(resources, [&](MemoryBudget& /*budget*/, JobControl& control) {
      // These games are not the user's, so nobody is to hear of them.
      found.proved_by = last_term_to_prove(
          *found.period, family,
          {.graph_format = options.game.graph_format, .registry = options.game.registry}, control);
    });
  }
  found.is_proved = found.proved_by && *found.proved_by <= last;
  return found;
}

}  // namespace posdb::sequence
