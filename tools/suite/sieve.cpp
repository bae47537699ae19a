#include "tools/suite/sieve.h"

#include <algorithm>

namespace posdb::suite {

/// The cheap tests come first.
std::vector<Example> Sieve::sift(const Candidates& candidates, std::uint64_t begin,
                                 std::uint64_t end, Results results,
                                 const ForEach& for_each) const {
  control_.check();
  std::vector<Example> examples;
  candidates.visit(begin, end, wanted_.reachable, [&](const Position& position) {
    if (wanted_.reachable && !game_.reachable(position)) return;
    examples.push_back({.position = position, .mover = mover(wanted_.to_move, game_, position)});
  });
  labeller_.add_classes(examples, for_each);
  if (wanted_.critical) results.reset(bit_of(Result::Loss));
  std::erase_if(examples, [&](const Example& example) {
    return !wanted_.classes[index(example.outcome)] || !results[bit_of(example.result())];
  });
  if (needs_options()) labeller_.add_options(examples, for_each);
  std::erase_if(examples, [&](const Example& example) {
    const auto keeps = [&](const Option& option) { return option.result == example.result(); };
    return wanted_.critical ? std::ranges::all_of(example.options, keeps)
                            : wanted_.playable && example.options.empty();
  });
  if (wanted_.difficulty || wanted_.with_difficulty) grade(examples, for_each);
  return examples;
}

void Sieve::grade(std::vector<Example>& examples, const ForEach& for_each) const {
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

std::size_t Sieve::bytes_for_each() const {
  // A look-up holds the position, in a vector that may be half full, and its place in a batch.
  const std::size_t look_up = 2 * sizeof(State) * game_.sites() + 64;
  const std::size_t moves =
      game_.kind() == SiteKind::Heap
          ? game_.encoder().max_stones()
          : std::max(game_.repertoire(Side::Left).size(), game_.repertoire(Side::Right).size());
  return 2 * (sizeof(Example) + look_up) +
         (needs_options() ? moves * (sizeof(Option) + look_up) : 0);
}

}  // namespace posdb::suite
