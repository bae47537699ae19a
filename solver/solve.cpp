#include "solver/solve.h"

#include <boost/scope_exit.hpp>

#include "solver/exhaustive.h"

namespace posdb {
namespace {

struct AllowanceSpent {};

}  // namespace

Solver::Solver(GamePtr game, Options options)
    : game_(std::move(game)), options_(std::move(options)) {
  if (options_.depth && options_.method == Method::Values)
    throw InputError("values give no `depth`; a table or a search does");
}

void Solver::prepare(const Position& root) {
  game_->check(root);
  begin(root);
  if (game_->rules().legal(root) && !is_in_book(root)) stored_for(root);
  deadline_ = JobControl::after(options_.seconds.value_or(1e9));
}

void Solver::begin(const Position& root) {
  root_ = root;
  const std::vector<Attempt> chosen =
      choose_attempts(*game_, root, options_.method, options_.depth, options_.whole_game);
  attempts_.assign(chosen.begin(), chosen.end());
  nodes_before_ = search_ ? search_->searcher.nodes() : 0;
}

const Oracle* Solver::stored_for(const Position& position) {
  while (!stored_ || !stored_->knows(position)) {
    if (attempts_.empty() || (stored_ && position != root_)) begin(position);
    const Attempt::Kind kind = attempts_.front().kind;
    if (kind == Attempt::Kind::Search) return nullptr;
    if (!options_.depth && game_->rules().ending(position)) return nullptr;
    if (allowance_) throw AllowanceSpent{};
    stored_.reset();
    search_.reset();
    nodes_before_ = 0;
    try {
      stored_ = solve_root(kind);
    } catch (const OutOfMemory&) {
      if (attempts_.size() == 1) throw;
      attempts_.pop_front();
    }
  }
  return stored_.get();
}

std::unique_ptr<const Oracle> Solver::solve_root(Attempt::Kind kind) const {
  const Resources& resources = options_.resources;
  if (kind == Attempt::Kind::Values) return solve_by_values(game_, root_, resources);
  if (kind == Attempt::Kind::ValuesOrTable)
    return solve_by_values_or_table(game_, root_, resources);
  return solve_by_table(
      *game_, root_,
      {.resources = resources, .depth = options_.depth, .must_fit = attempts_.size() > 1});
}

template <class Answer>
std::optional<Answer> Solver::go_on_searching(const BySearch<Answer>& by_search) {
  search::Checkpoints* const checkpoints = options_.checkpoints;
  if (!search_) {
    search_.emplace(*game_, filled_in(options_.resources));
    if (checkpoints != nullptr) checkpoints->restore(search_->searcher);
    nodes_before_ = search_->searcher.nodes();
  }
  JobControl unwatched;
  JobControl& whole =
      options_.resources.control == nullptr ? unwatched : *options_.resources.control;
  whole.begin("searching");
  const JobControl control(whole, deadline_);
  std::uint64_t& nodes_left = attempts_.front().nodes;
  const std::uint64_t before = search_->searcher.nodes();
  std::optional<Answer> answer;
  const auto go_on = [&](const JobControl& until) {
    const std::uint64_t most = std::min(nodes_left, allowance_.value_or(UINT64_MAX));
    answer = by_search(
        search_->searcher,
        {until, most - std::min(most, search_->searcher.nodes() - before), search_->threads});
  };
  search_->arena([&] {
    checkpoints == nullptr ? go_on(control) : checkpoints->keep(search_->searcher, control, go_on);
  });
  const std::uint64_t spent = search_->searcher.nodes() - before;
  if (allowance_) {
    *allowance_ -= std::min(*allowance_, spent);
    if (!answer) throw AllowanceSpent{};
    return answer;
  }
  nodes_left -= std::min(nodes_left, spent);
  if (nodes_left == 0) attempts_.pop_front();
  return answer;
}

template <class Answer>
Answer Solver::ask(const Position& position, const std::function<Answer(const Oracle&)>& of_stored,
                   const BySearch<Answer>& by_search) {
  while (true) {
    if (const Oracle* const stored = stored_for(position)) return of_stored(*stored);
    if (const std::optional<Answer> answer = go_on_searching(by_search)) return *answer;
  }
}

Outcome Solver::outcome(const Position& position) {
  game_->check(position);
  if (!game_->rules().legal(position)) return Outcome::Illegal;
  if (const auto over = game_->rules().ending(position)) return *over;
  if (is_in_book(position)) return options_.book->outcome(position);
  return ask<Outcome>(
      position, [&](const Oracle& oracle) { return oracle.outcome(position); },
      [&](search::Searcher& searcher, const search::Effort& effort) {
        return searcher.outcome(position, effort);
      });
}

Result Solver::result(const Position& position, Side mover) {
  if (const auto over = game_->rules().final_result(position, mover)) return *over;
  if (is_in_book(position)) return options_.book->result(position, mover);
  return ask<Result>(
      position, [&](const Oracle& oracle) { return oracle.result(position, mover); },
      [&](search::Searcher& searcher, const search::Effort& effort) {
        return searcher.result(position, mover, effort);
      });
}

std::optional<int> Solver::depth(const Position& position, Side mover) {
  if (!options_.depth || !game_->rules().legal(position)) return std::nullopt;
  if (is_in_book(position) && options_.book->has_depths())
    return options_.book->depth(position, mover);
  using Depth = std::optional<int>;
  return ask<Depth>(
      position, [&](const Oracle& oracle) { return oracle.depth(position, mover); },
      [&](search::Searcher& searcher, const search::Effort& effort) -> std::optional<Depth> {
        const std::optional<search::Solution> found = searcher.solution(position, mover, effort);
        return found ? std::optional<Depth>(std::in_place, found->depth) : std::nullopt;
      });
}

std::optional<Move> Solver::book_move(const Position& position, Side mover) const {
  if (!is_in_book(position)) return std::nullopt;
  const Oracle& book = *options_.book;
  const Result result = book.result(position, mover);
  std::vector<Move> keeping = game_->rules().moves(position, mover);
  std::erase_if(keeping, [&](const Move& move) {
    const Position next = after(position, move);
    return !book.knows(next) || book.result(next, opponent(mover)) != -result;
  });
  // Without depths, a winner might go round a cycle.
  if (keeping.empty() ||
      (game_->structure().can_repeat && result == Result::Win && !book.has_depths()))
    return std::nullopt;
  const Move best = std::ranges::min(keeping, {}, [&](const Move& move) {
    return static_cast<int>(result) * depth_if_played(book, position, mover, move).value_or(0);
  });
  if (depth_if_played(book, position, mover, best) != book.depth(position, mover))
    return std::nullopt;
  return best;
}

std::optional<Suggestion> Solver::suggest(const Position& position, Side mover) {
  if (game_->rules().final_result(position, mover)) return std::nullopt;
  // With depths and all the time that it needs, the caller can go by those.
  if (options_.depth && !options_.seconds) return std::nullopt;
  if (const std::optional<Move> move = book_move(position, mover)) return Suggestion{*move};
  using Offer = std::optional<Suggestion>;
  return ask<Offer>(
      position, [](const Oracle& /*oracle*/) { return std::nullopt; },
      [&](search::Searcher& searcher, const search::Effort& effort) -> std::optional<Offer> {
        try {
          const std::optional<Result> result = searcher.result(position, mover, effort);
          if (!result) return std::nullopt;
          return Suggestion{searcher.best_move(position, mover, *result, effort)};
        } catch (const Stopped&) {
          if (!options_.seconds) throw;
          return Suggestion{searcher.guess(position, mover), /*is_guess=*/true};
        }
      });
}

bool Solver::within_nodes(std::uint64_t nodes, const std::function<void()>& questions) {
  allowance_ = nodes;
  BOOST_SCOPE_EXIT_ALL(&) { allowance_.reset(); };
  try {
    questions();
    return true;
  } catch (const AllowanceSpent&) {
    return false;
  }
}

std::optional<Result> Solver::proved(const Position& position, Side mover) {
  if (is_in_book(position)) return options_.book->result(position, mover);
  if (stored_ && stored_->knows(position)) return stored_->result(position, mover);
  return search_ ? search_->searcher.result(position, mover, {JobControl{}, 0}) : std::nullopt;
}

std::optional<std::uint64_t> Solver::nodes() const {
  if (search_ && !(stored_ && stored_->knows(root_)))
    return search_->searcher.nodes() - nodes_before_;
  return options_.method == Method::Search ? std::optional<std::uint64_t>(0) : std::nullopt;
}

}  // namespace posdb
