#include "tools/suite/labeller.h"

#include <algorithm>
#include <atomic>
#include <tuple>

namespace posdb::suite {
namespace {

std::vector<State> states_in(std::span<const Example> examples) {
  std::vector<State> states;
  for (const Example& example : examples)
    states.insert(states.end(), example.position.begin(), example.position.end());
  return states;
}

/// Empty if remembering would not pay, or not fit.
std::vector<std::int64_t> key_weights(const TableReader& table, double expected, std::size_t room) {
  if (table.game().has_hands()) return {};  // An option may have no class in the table.
  const double most = std::min({0x1p29, 16 * expected, static_cast<double>(room) / 3});
  const Position& root = table.header().root;
  std::vector<std::int64_t> weights(root.size() + 1);
  std::int64_t keys = 1;
  for (int site = table.game().sites(); site-- > 0;) {
    if (!table.game().rules().is_open(root, site)) continue;
    weights[site] = keys;
    keys *= table.game().rules().states_from(root, site);
    if (static_cast<double>(keys) > most) return {};
  }
  weights.back() = keys;
  return weights;
}

}  // namespace

Labeller::Labeller(const TableReader& table, double expected, MemoryBudget& budget)
    : table_(table),
      weights_(key_weights(table, expected, budget.room())),
      known_(budget, remembers() ? weights_.back() : 0) {}

std::int64_t Labeller::key_of(const Position& position) const {
  std::int64_t key = 0;
  for (std::size_t site = 0; site < position.size(); ++site) key += position[site] * weights_[site];
  return key;
}

std::optional<Outcome> Labeller::recall(std::int64_t key) const {
  const std::uint8_t code = std::atomic_ref(known_[key]).load(std::memory_order_relaxed);
  return code == 0 ? std::nullopt : std::optional(static_cast<Outcome>(code - 1));
}

std::vector<Outcome> Labeller::learn(std::span<const State> positions,
                                     std::span<const std::int64_t> keys,
                                     const ForEach& for_each) const {
  std::vector<Outcome> outcomes(keys.size());
  table_.outcomes(positions, outcomes, for_each);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    std::atomic_ref(known_[keys[i]])
        .store(static_cast<std::uint8_t>(index(outcomes[i]) + 1), std::memory_order_relaxed);
  }
  return outcomes;
}

void Labeller::add_classes(std::span<Example> examples, const ForEach& for_each) const {
  if (!remembers()) {
    std::vector<Outcome> outcomes(examples.size());
    table_.outcomes(states_in(examples), outcomes, for_each);
    for (std::size_t i = 0; i < examples.size(); ++i) examples[i].outcome = outcomes[i];
    return;
  }
  std::vector<State> unknown;
  std::vector<std::int64_t> keys;
  std::vector<Example*> waiting;
  for (Example& example : examples) {
    const std::int64_t key = key_of(example.position);
    if (const auto outcome = recall(key)) {
      example.outcome = *outcome;
      continue;
    }
    unknown.insert(unknown.end(), example.position.begin(), example.position.end());
    keys.push_back(key);
    waiting.push_back(&example);
  }
  const std::vector<Outcome> outcomes = learn(unknown, keys, for_each);
  for (std::size_t i = 0; i < waiting.size(); ++i) waiting[i]->outcome = outcomes[i];
}

void Labeller::add_options(std::span<Example> examples, const ForEach& for_each) const {
  if (!remembers()) {
    std::vector<Side> movers(examples.size());
    std::ranges::transform(examples, movers.begin(), &Example::mover);
    auto options = table_.options_of_each(states_in(examples), movers, for_each);
    for (std::size_t i = 0; i < examples.size(); ++i) examples[i].options = std::move(options[i]);
    return;
  }
  const Game& game = table_.game();
  std::vector<State> unknown;
  std::vector<std::int64_t> keys;
  std::vector<std::tuple<Option*, Side, std::size_t>> waiting;
  // Neighbours in a listing share children. For a hash of each key, where it was last put in
  // `keys`.
  constexpr int kRecentBits = 12;
  std::vector<std::uint32_t> recent(1 << kRecentBits);
  for (Example& example : examples) {
    const Position& parent = example.position;
    const std::int64_t parent_key = key_of(parent);
    const std::vector<Move> moves = game.rules().moves(parent, example.mover);
    example.options.resize(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      Option& option = example.options[i];
      const Move move = option.move = moves[i];
      std::int64_t key = parent_key;
      for (const auto [site, to] : move) key += (to - parent[site]) * weights_[site];
      if (const auto outcome = recall(key)) {
        option.result = result_of_move_to(*outcome, example.mover);
        continue;
      }
      std::uint32_t& place =
          recent[static_cast<std::uint32_t>(key) * 0x9E3779B1 >> (32 - kRecentBits)];
      if (place >= keys.size() || keys[place] != key) {
        place = static_cast<std::uint32_t>(keys.size());
        keys.push_back(key);
        const auto child = unknown.insert(unknown.end(), parent.begin(), parent.end());
        for (const auto [site, to] : move) child[site] = to;
      }
      waiting.emplace_back(&option, example.mover, place);
    }
  }
  const std::vector<Outcome> outcomes = learn(unknown, keys, for_each);
  for (const auto& [option, side, place] : waiting)
    option->result = result_of_move_to(outcomes[place], side);
}

}  // namespace posdb::suite
