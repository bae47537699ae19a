#include "tools/suite/search_labeller.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "formats/text/units.h"
#include "solver/runtime/parallel.h"

namespace posdb::suite {
namespace {

/// Whether `winner` can force a win within so many moves, by plain minimax. Once that has used up
/// `effort`, the answer is yes.
bool may_win_within(const Rules& rules, const Position& position, Side mover, Side winner,
                    int moves, int& effort) {
  if (const std::optional<Result> over = rules.final_result(position, mover))
    return over == (mover == winner ? Result::Win : Result::Loss);
  if (moves == 0) return false;
  const std::vector<Move> all = rules.moves(position, mover);
  effort -= static_cast<int>(all.size());
  const auto wins = [&](const Move& move) {
    return effort < 0 ||
           may_win_within(rules, after(position, move), opponent(mover), winner, moves - 1, effort);
  };
  return mover == winner ? std::ranges::any_of(all, wins) : std::ranges::all_of(all, wins);
}

/// A quick test of a short depth, which spares most candidates the search for their result.
bool may_be_short(const Rules& rules, const Example& example, const Selection& wanted) {
  constexpr int kShort = 9;
  if (!wanted.depth || wanted.depth->second > kShort) return true;
  return std::ranges::any_of(kSides, [&](Side winner) {
    int effort = 100'000;
    return wanted.results[bit_of(winner == example.mover ? Result::Win : Result::Loss)] &&
           may_win_within(rules, example.position, example.mover, winner, wanted.depth->second,
                          effort);
  });
}

}  // namespace

std::uint64_t usual_most_nodes(const Game& game) {
  if (!search::Searcher::excels_at(game)) return 300'000;
  return game.structure().crossing ? 5'000 : 10'000'000;
}

SearchLabeller::SearchLabeller(const Source& source, const Selection& wanted,
                               const Columns& columns, std::size_t room, const JobControl& control)
    : game_(source.game()),
      book_(source.book()),
      wanted_(wanted),
      columns_(columns),
      most_nodes_(wanted.most_nodes.value_or(usual_most_nodes(game_))),
      most_at_once_(room / FreshSearch::kMemory),
      control_(control) {
  if (most_at_once_ == 0)
    throw OutOfMemory(fmt::format("a search needs {} of its own; raise `memory` to 200M or more",
                                  format_bytes(FreshSearch::kMemory)));
}

void SearchLabeller::for_each(std::size_t count,
                              const std::function<void(std::size_t)>& body) const {
  std::atomic<std::size_t> next = 0;
  parallel_each(std::min(count, most_at_once_), [&](std::size_t /*worker*/) {
    for (std::size_t i = next++; i < count; i = next++) {
      control_.check();
      body(i);
    }
  });
}

void SearchLabeller::label(std::vector<Example>& examples) const {
  std::vector<Verdict> verdicts(examples.size());
  for_each(examples.size(), [&](std::size_t i) { verdicts[i] = label(examples[i]); });
  std::vector<Example> kept;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    examples[i].is_proved = verdicts[i] == Verdict::Matches;
    if (verdicts[i] != Verdict::Refused) kept.push_back(std::move(examples[i]));
  }
  examples = std::move(kept);
}

void SearchLabeller::count_nodes(std::span<Example> examples) const {
  for_each(examples.size(), [&](std::size_t i) {
    Example& example = examples[i];
    FreshSearch search(game_, control_);
    if (search.result(example.position, example.mover, most_nodes_)) example.nodes = search.nodes();
  });
}

/// The mover's result comes first, and without the book, so that its nodes are its own. Then come
/// the filters, the cheap ones first.
SearchLabeller::Verdict SearchLabeller::label(Example& example) const {
  const Position& position = example.position;
  if (wanted_.playable && game_.rules().final_result(position, example.mover))
    return Verdict::Refused;
  if (!may_be_short(game_.rules(), example, wanted_)) return Verdict::Refused;
  FreshSearch search(game_, control_);
  std::optional<Result> own = search.result(position, example.mover, most_nodes_);
  if (own) example.nodes = search.nodes();
  if (in_book(position)) own = book_->result(position, example.mover);
  if (!own) return Verdict::Unproved;
  example.outcome = outcome_of(*own, *own);
  if (!wanted_.possible_results()[bit_of(*own)]) return Verdict::Refused;
  if (columns_.difficulty) {
    const Difficulty grade = example.nodes
                                 ? difficulty_of(game_, *example.nodes)
                                 : difficulty_of(game_, position, example.mover, control_);
    if (grade != wanted_.difficulty.value_or(grade)) return Verdict::Refused;
    example.difficulty = name(grade);
  }
  // The other side may be far harder, and unless it is asked about, must not hold up the row.
  const bool needs_class = wanted_.classes != Selection().classes;
  example.has_class = add_class(
      search, example,
      needs_class ? most_nodes_
                  : std::max<std::uint64_t>({10, most_nodes_ / 1000, search.nodes() / 10}));
  if (needs_class && !example.has_class) return Verdict::Unproved;
  if (!wanted_.classes[index(example.outcome)]) return Verdict::Refused;
  return add_depth_and_options(search, example);
}

SearchLabeller::Verdict SearchLabeller::add_depth_and_options(FreshSearch& search,
                                                              Example& example) const {
  if (wanted_.depth && !add_depth(search, example)) return Verdict::Unproved;
  if (example.depth && !wanted_.allows_depth(*example.depth)) return Verdict::Refused;
  if ((columns_.best || wanted_.critical || wanted_.only_move) && !add_options(search, example))
    return Verdict::Unproved;
  if (!wanted_.allows_options(example)) return Verdict::Refused;
  return !columns_.depth || example.depth || add_depth(search, example) ? Verdict::Matches
                                                                        : Verdict::Unproved;
}

bool SearchLabeller::in_book(const Position& position) const {
  return book_ != nullptr && book_->knows(position);
}

std::optional<Result> SearchLabeller::result(FreshSearch& search, const Position& position,
                                             Side mover, std::uint64_t most_nodes) const {
  if (in_book(position)) return book_->result(position, mover);
  return search.result(position, mover, most_nodes);
}

bool SearchLabeller::add_options(FreshSearch& search, Example& example) const {
  for (const Move& move : game_.rules().moves(example.position, example.mover)) {
    const std::optional<Result> theirs =
        example.result() == Result::Loss
            ? Result::Win
            : result(search, after(example.position, move), opponent(example.mover), most_nodes_);
    if (!theirs) return false;
    example.options.push_back({move, -*theirs});
  }
  return true;
}

bool SearchLabeller::add_depth(FreshSearch& search, Example& example) const {
  if (example.result() == Result::Draw) return true;
  if (in_book(example.position) && book_->has_depths()) {
    example.depth = book_->depth(example.position, example.mover);
  } else if (const auto found = search.solution(example.position, example.mover, most_nodes_)) {
    example.depth = found->depth;
  }
  return example.depth.has_value();
}

bool SearchLabeller::add_class(FreshSearch& search, Example& example,
                               std::uint64_t most_nodes) const {
  const Result own = example.result();
  std::optional<Result> theirs = search::Searcher::implied_for_other(game_, own);
  if (!theirs) theirs = result(search, example.position, opponent(example.mover), most_nodes);
  if (!theirs) return false;
  example.outcome =
      example.mover == Side::Left ? outcome_of(own, *theirs) : outcome_of(*theirs, own);
  return true;
}

}  // namespace posdb::suite
