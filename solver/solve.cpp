#include "solver/solve.h"

#include <boost/scope_exit.hpp>
#include <future>

#include "formats/text/strings.h"
#include "solver/generate.h"
#include "solver/runtime/parallel.h"
#include "solver/value/evaluator.h"
#include "solver/value/value_oracle.h"

namespace posdb {
namespace {

using Stored = std::unique_ptr<const Oracle>;

/// Whether a position's table has at most so many cells, or heaps that are worth as much.
bool is_within(const Game& game, const Position& root, unsigned cells) {
  return arrangements(game, root) <= pow(Count(3), cells);
}

Stored table_from(const Game& game, const Position& root, JobOptions job) {
  // Past this many empty cells, the frontier engine solves the whole game sooner.
  constexpr unsigned kMostEmpty = 18;
  if (job.depth || is_within(game, root, kMostEmpty) || better_engine(game) != Engine::Frontier)
    job.from = root;
  return solve_in_memory(game, job);
}

/// Neither values nor a table is always the quicker, so the first to finish stops the other.
Stored race(const GamePtr& game, const Position& root, int threads, std::size_t memory,
            JobControl& control) {
  using namespace std::chrono_literals;
  std::array<JobControl, 2> controls;
  std::array<std::future<Stored>, 2> runners;
  // Whoever is still running must be told to stop before its future waits for it.
  BOOST_SCOPE_EXIT_ALL(&) {
    for (JobControl& runner : controls) runner.stop();
  };
  runners[0] = std::async(std::launch::async, [&]() -> Stored {
    return std::make_unique<value::ValueOracle>(game, root, memory / 2, controls[0]);
  });
  if (runners[0].wait_for(30ms) != std::future_status::ready) {
    runners[1] = std::async(std::launch::async, [&] {
      return table_from(*game, root, {.resources = {threads - 1, memory / 2, &controls[1]}});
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

Stored by_values(const GamePtr& game, const Position& root, const Solver::Options& options) {
  constexpr unsigned kFewCells = 20;
  Stored found;
  run_job(options.resources, [&](MemoryBudget& budget, JobControl& control) {
    control.begin("solving");
    if (options.method == Method::Auto && thread_count() > 1) {
      found = race(game, root, thread_count(), budget.room(), control);
    } else if (options.method == Method::Values || game->impartial() ||
               is_within(*game, root, kFewCells)) {
      found = std::make_unique<value::ValueOracle>(game, root, budget.room(), control);
    } else {
      found = table_from(*game, root, {.resources = options.resources});
    }
  });
  return found;
}

/// The nodes to search before trying a table or values.
std::uint64_t patience_for(const Game& game, const Position& root, const Solver::Options& options) {
  constexpr unsigned kInstant = 14;
  const unsigned worth_a_wait = game.crossing() ? 36 : 25;
  constexpr std::uint64_t kAboutASecond = 20'000'000;
  if (options.method != Method::Auto) return options.method == Method::Search ? UINT64_MAX : 0;
  if (options.depth || value::has_values(game) || game.kind() == SiteKind::Heap ||
      is_within(game, root, kInstant))
    return 0;
  if (search::Searcher::excels_at(game))
    return options.whole_game && is_within(game, game.start(), worth_a_wait) ? 0 : UINT64_MAX;
  return options.whole_game ? 0
                            : kAboutASecond / (game.sites() + game.spec().groups.size()) /
                                  (game.stops_at_end() ? 20 : 1);
}

}  // namespace

Method parse_method(std::string_view text) {
  constexpr std::array<std::string_view, 4> kNames = {"auto", "table", "values", "search"};
  const auto* const found = std::ranges::find(kNames, text);
  if (found == kNames.end())
    throw InputError(quote(text) + " is not auto, table, values or search");
  return static_cast<Method>(found - kNames.begin());
}

struct Solver::Search {
  Search(const Game& game, const Resources& given)
      : threads(given.threads),
        budget(given.memory, overhead(given.threads)),
        searcher(game, budget) {}

  int threads;
  MemoryBudget budget;
  search::Searcher searcher;
};

struct Solver::State {
  Position root;
  Stored stored;
  std::optional<Search> search;
  std::uint64_t patience = 0;
  std::uint64_t nodes_before = 0;
  std::chrono::steady_clock::time_point deadline;
};

Solver::Solver(GamePtr game, Options options)
    : game_(std::move(game)), options_(options), state_(std::make_shared<State>()) {
  if (options_.depth && options_.method != Method::Auto && options_.method != Method::Table)
    throw InputError("only a table gives `depth`");
}

void Solver::prepare(const Position& root) {
  game_->check(root);
  begin(root);
  if (game_->legal(game_->encoder().encode(root))) stored(root);
  state_->deadline = JobControl::after(options_.seconds.value_or(1e9));
}

void Solver::begin(const Position& root) const {
  state_->root = root;
  state_->patience = patience_for(*game_, root, options_);
  state_->nodes_before = state_->search ? state_->search->searcher.nodes() : 0;
}

/// The table or the values that know a legal position; or null if it is to be searched.
const Oracle* Solver::stored(const Position& position) const {
  auto& [root, stored, search, patience, nodes_before, deadline] = *state_;
  if (stored && stored->knows(position)) return stored.get();
  if (stored && position != root) begin(position);
  if (patience > 0 || (!options_.depth && game_->ending(game_->encoder().encode(position))))
    return nullptr;
  stored.reset();
  search.reset();
  const bool may_search =
      options_.method == Method::Auto && !options_.depth && search::Searcher::can_search(*game_);
  const bool uses_values =
      options_.method == Method::Auto
          ? value::has_values(*game_) && !options_.depth && !options_.whole_game
          : options_.method == Method::Values;
  try {
    stored = uses_values ? by_values(game_, root, options_)
                         : table_from(*game_, root,
                                      {.resources = options_.resources,
                                       .depth = options_.depth,
                                       .must_fit = may_search});
  } catch (const OutOfMemory&) {
    if (!may_search) throw;
    patience = UINT64_MAX;
    nodes_before = 0;
    return nullptr;
  }
  return this->stored(position);
}

template <class Answer>
Answer Solver::ask(
    const Position& position, const std::function<Answer(const Oracle&)>& of_oracle,
    const std::function<std::optional<Answer>(search::Searcher&, const search::Effort&)>& by_search)
    const {
  auto& [root, stored, search, patience, nodes_before, deadline] = *state_;
  while (true) {
    if (const Oracle* const oracle = this->stored(position)) return of_oracle(*oracle);
    if (!search) search.emplace(*game_, filled_in(options_.resources));
    JobControl unwatched;
    JobControl& whole =
        options_.resources.control == nullptr ? unwatched : *options_.resources.control;
    whole.begin("searching");
    const JobControl control(whole, deadline);
    const std::uint64_t before = search->searcher.nodes();
    std::optional<Answer> answer;
    with_threads(search->threads, [&, &own = *search, nodes = patience] {
      answer = by_search(own.searcher, {control, nodes, own.threads});
    });
    patience -= std::min(patience, search->searcher.nodes() - before);
    if (answer) return *answer;
  }
}

Outcome Solver::outcome(const Position& position) const {
  game_->check(position);
  const Bitboards boards = game_->encoder().encode(position);
  if (!game_->legal(boards)) return Outcome::Illegal;
  if (const auto over = game_->ending(boards)) return *over;
  return ask<Outcome>(
      position, [&](const Oracle& oracle) { return oracle.outcome(position); },
      [&](search::Searcher& searcher, const search::Effort& effort) {
        return searcher.outcome(position, effort);
      });
}

Result Solver::result(const Position& position, Side mover) const {
  if (const auto over = game_->final_result(game_->encoder().encode(position), mover)) return *over;
  return ask<Result>(
      position, [&](const Oracle& oracle) { return oracle.result(position, mover); },
      [&](search::Searcher& searcher, const search::Effort& effort) {
        return searcher.result(position, mover, effort);
      });
}

std::optional<int> Solver::depth(const Position& position, Side mover) const {
  if (!options_.depth || !game_->legal(game_->encoder().encode(position))) return std::nullopt;
  return stored(position)->depth(position, mover);
}

std::optional<Move> Solver::suggest(const Position& position, Side mover) const {
  if (game_->final_result(game_->encoder().encode(position), mover)) return std::nullopt;
  using Suggestion = std::optional<Move>;
  return ask<Suggestion>(
      position, [](const Oracle& /*oracle*/) { return std::nullopt; },
      [&](search::Searcher& searcher, const search::Effort& effort) -> std::optional<Suggestion> {
        try {
          const std::optional<Result> result = searcher.result(position, mover, effort);
          if (!result) return std::nullopt;
          return searcher.best_move(position, mover, *result, effort);
        } catch (const Stopped&) {
          if (!options_.seconds) throw;
          return searcher.guess(position, mover);
        }
      });
}

std::optional<Result> Solver::proved(const Position& position, Side mover) const {
  if (state_->stored && state_->stored->knows(position))
    return state_->stored->result(position, mover);
  return state_->search ? state_->search->searcher.result(position, mover, {JobControl{}, 0})
                        : std::nullopt;
}

std::optional<std::uint64_t> Solver::nodes() const {
  if (state_->search && !(state_->stored && state_->stored->knows(state_->root)))
    return state_->search->searcher.nodes() - state_->nodes_before;
  return options_.method == Method::Search ? std::optional<std::uint64_t>(0) : std::nullopt;
}

}  // namespace posdb
