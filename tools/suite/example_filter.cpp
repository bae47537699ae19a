#include "tools/suite/example_filter.h"

#include <algorithm>
#include <iterator>

#include "generator/game/measures.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::suite {
namespace {

/// No position gives a side more moves than this. With heaps, play only takes moves away, so the
/// start has the most.
std::size_t most_moves(const Game& game) {
  const Rules& rules = game.rules();
  const auto most = [&](Side side) {
    if (game.structure().pieces_move) return game.file()->rewrites[index(side)].size();
    return (only_places(rules) ? rules.placements(side) : rules.moves(rules.start(), side)).size();
  };
  return std::max(most(Side::Left), most(Side::Right));
}

}  // namespace

void ExampleFilter::add_examples(const Candidate& candidate, std::vector<Example>& examples) const {
  const Position& position = candidate.position;
  const auto add = [&](Side side) { examples.push_back({.position = position, .mover = side}); };
  // Where pieces move, the candidates themselves are what play reaches.
  if (wanted_.reachable && game_.structure().pieces_move) return add(candidate.mover.value());
  if (wanted_.reachable && !game_.rules().reachable(position)) return;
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
  labeller_.add_classes(examples, for_each);
  if (wanted_.critical) results.reset(bit_of(Result::Loss));
  std::erase_if(examples, [&](const Example& example) {
    return !wanted_.classes[index(example.outcome)] || !results[bit_of(example.result())];
  });
  if (wanted_.needs_options()) labeller_.add_options(examples, for_each);
  for (const Example& example : examples) bytes += example.options.size() * option_bytes;
  std::erase_if(examples, [&](const Example& example) {
    const auto keeps = [&](const Option& option) { return option.result == example.result(); };
    return wanted_.critical ? std::ranges::all_of(example.options, keeps)
                            : wanted_.playable && example.options.empty();
  });
  if (wanted_.difficulty || wanted_.with_difficulty) grade(examples, for_each);
  return {std::move(examples), bytes};
}

void ExampleFilter::grade(std::vector<Example>& examples, const ForEach& for_each) const {
  const auto name_of = [](Difficulty grade) { return kDifficultyNames[static_cast<int>(grade)]; };
  for_each(examples.size(), [&](std::size_t i) {
    control_.check();
    Example& example = examples[i];
    example.difficulty = name_of(difficulty_of(game_, example.position, example.mover, control_));
  });
  if (!wanted_.difficulty) return;
  const std::string_view kept = name_of(*wanted_.difficulty);
  std::erase_if(examples, [&](const Example& example) { return example.difficulty != kept; });
}

std::size_t ExampleFilter::bytes_for(std::size_t examples, std::size_t options) const {
  // A look-up holds the position, in a vector that may be half full, and its place in a batch.
  const std::size_t look_up = 2 * sizeof(State) * game_.sites() + 64;
  return examples * 2 * (sizeof(Example) + look_up) + options * (sizeof(Option) + look_up);
}

std::size_t ExampleFilter::bytes_for_each() const {
  return bytes_for(1, wanted_.needs_options() ? most_moves(game_) : 0);
}

}  // namespace posdb::suite
