#include "tools/suite/example_filter.h"

#include <algorithm>
#include <iterator>

#include "generator/game/measures.h"
#include "generator/rule_file/rule_file.h"
#include "solver/runtime/parallel.h"
#include "tools/suite/selection.h"

namespace posdb::suite {
namespace {

/// No position gives a side more moves than this. With heaps, play only takes moves away, so the
/// start has the most.
std::size_t most_moves(const Game& game) {
  const Rules& rules = game.rules();
  const auto most = [&](Side side) {
    if (game.structure().pieces_move)
      return game.file()->rewrites[index(side)].size() *
             (game.file()->captures.empty() ? 1 : game.cells());
    return (only_places(rules) ? rules.placements(side) : rules.moves(rules.start(), side)).size();
  };
  return std::max(most(Side::Left), most(Side::Right));
}

}  // namespace

ExampleFilter::ExampleFilter(const Source& source, const Selection& wanted, double expected,
                             MemoryBudget& budget, const JobControl& control)
    : game_(source.game()),
      table_(source.table()),
      wanted_(wanted),
      columns_(columns_of(source, wanted)),
      budget_(budget),
      control_(control) {
  if (table_ != nullptr) labeller_.emplace(*table_, expected, budget);
  // The rest is for the rounds, the list or its repeats, and a file's decoded chunks.
  if (columns_.nodes) searcher_.emplace(source, wanted, columns_, budget.room() / 5 * 2, control);
}

void ExampleFilter::add_examples(const Candidate& candidate, std::vector<Example>& examples) const {
  const Position& position = candidate.position;
  const auto add = [&](Side side) {
    examples.push_back({.position = position, .mover = side, .moves = candidate.moves});
  };
  if (wanted_.playouts) return add(candidate.mover.value());
  // Where pieces move, the candidates themselves are what play reaches.
  if (wanted_.reachable && game_.structure().pieces_move) return add(candidate.mover.value());
  if (wanted_.reachable && !game_.rules().reachable(position)) return;
  if (wanted_.positions) return add(candidate.mover.value());
  if (wanted_.to_move != ToMove::Auto) return add(mover(wanted_.to_move, game_, position));
  const std::optional<Side> turn = game_.rules().turn(position);
  if (!wanted_.has_movers()) return add(turn.value_or(Side::Left));
  for (const Side side : kSides) {
    if (turn.value_or(side) == side && candidate.mover.value_or(side) == side) add(side);
  }
}

std::vector<Example> ExampleFilter::gather(const Candidates& candidates, std::uint64_t begin,
                                           std::uint64_t end, const ForEach& for_each) const {
  constexpr std::uint64_t kSlice = 4096;
  std::vector<std::vector<Example>> slices((end - begin - 1) / kSlice + 1);
  for_each(slices.size(), [&](std::size_t i) {
    const std::uint64_t first = begin + i * kSlice;
    candidates.visit(first, std::min(end, first + kSlice), wanted_.reachable,
                     [&](const Candidate& candidate) { add_examples(candidate, slices[i]); });
  });
  for (std::size_t i = 1; i < slices.size(); ++i)
    std::ranges::move(slices[i], std::back_inserter(slices[0]));
  return std::move(slices[0]);
}

/// The cheap tests come first.
ExampleFilter::Matches ExampleFilter::find_matches(const Candidates& candidates,
                                                   std::uint64_t begin, std::uint64_t end,
                                                   Results results, const ForEach& for_each) const {
  control_.check();
  std::vector<Example> examples = gather(candidates, begin, end, for_each);
  std::size_t bytes = bytes_for(examples.size(), 0);
  const std::size_t option_bytes = bytes_for(0, 1);
  if (table_ == nullptr) {
    searcher_->label(examples);
    return {std::move(examples), bytes};
  }
  labeller_->add_classes(examples, for_each);
  results &= wanted_.possible_results();
  std::erase_if(examples, [&](const Example& example) {
    return !wanted_.classes[index(example.outcome)] || !results[bit_of(example.result())];
  });
  if (wanted_.depth) add_depths(examples, for_each);
  if (wanted_.needs_options()) labeller_->add_options(examples, for_each);
  for (const Example& example : examples) bytes += example.options.size() * option_bytes;
  std::erase_if(examples, [&](const Example& example) {
    return !wanted_.allows_options(example) || (wanted_.playable && example.options.empty());
  });
  if (columns_.difficulty) grade(examples, for_each);
  if (columns_.depth && !wanted_.depth) add_depths(examples, for_each);
  if (searcher_) searcher_->count_nodes(examples);
  return {std::move(examples), bytes};
}

void ExampleFilter::add_depths(std::vector<Example>& examples, const ForEach& for_each) const {
  for_each(examples.size(), [&](std::size_t i) {
    examples[i].depth = table_->depth(examples[i].position, examples[i].mover);
  });
  std::erase_if(examples, [&](const Example& example) {
    return example.depth && !wanted_.allows_depth(*example.depth);
  });
}

void ExampleFilter::keep_distinct(std::vector<Example>& examples, HashSet& seen) const {
  if (!wanted_.distinct) return;
  std::vector<std::uint64_t> hashes(examples.size());
  parallel_each(examples.size(), [&](std::size_t i) {
    control_.check();
    const std::vector<int> key = game_.structure().symmetry_key(examples[i].position);
    hashes[i] =
        checksum({reinterpret_cast<const std::uint8_t*>(key.data()), key.size() * sizeof(int)},
                 index(examples[i].mover));
  });
  std::vector<Example> kept;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (!examples[i].is_proved || seen.insert(hashes[i])) kept.push_back(std::move(examples[i]));
  }
  examples = std::move(kept);
}

void ExampleFilter::grade(std::vector<Example>& examples, const ForEach& for_each) const {
  for_each(examples.size(), [&](std::size_t i) {
    control_.check();
    Example& example = examples[i];
    example.difficulty = name(difficulty_of(game_, example.position, example.mover, control_));
  });
  if (!wanted_.difficulty) return;
  const std::string_view kept = name(*wanted_.difficulty);
  std::erase_if(examples, [&](const Example& example) { return example.difficulty != kept; });
}

std::size_t ExampleFilter::bytes_for(std::size_t examples, std::size_t options) const {
  // A look-up holds the position, in a vector that may be half full, and its place in a batch.
  const std::size_t look_up = 2 * sizeof(State) * game_.sites() + 64;
  const std::size_t moves = wanted_.is_sequence() ? 16 * game_.sites() : 0;
  return examples * 2 * (sizeof(Example) + look_up + moves) + options * (sizeof(Option) + look_up);
}

std::size_t ExampleFilter::bytes_for_each() const {
  return bytes_for(1, wanted_.needs_options() ? most_moves(game_) : 0);
}

}  // namespace posdb::suite
