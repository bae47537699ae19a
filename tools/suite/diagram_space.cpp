#include "tools/suite/diagram_space.h"

#include <algorithm>
#include <cassert>
#include <climits>
#include <utility>

#include "solver/diagram/finish/stored_level.h"
#include "solver/runtime/parallel.h"

namespace posdb::suite {
namespace {

std::size_t views_of(Classes classes) {
  const auto is_lopsided = [&](Outcome outcome) {
    return classes[index(outcome)] != classes[index(mirrored(outcome))];
  };
  return std::ranges::any_of(kClasses, is_lopsided) ? 2 : 1;
}

}  // namespace

DiagramSpace::DiagramSpace(const StoredDiagram& diagram, Classes classes, const Game& game,
                           Position root, MemoryBudget& budget, ResultLog* log)
    : order_(diagram.shape.order()),
      root_(std::move(root)),
      fixed_stones_(game.rules().fixed_stones(root_)),
      views_(views_of(classes)),
      tiers_(diagram.shape.levels() + 1, 1) {
  const DiagramShape& shape = diagram.shape;
  constexpr std::size_t kBytesPerNode =
      48;  // With the two levels in hand, less than a solve takes.
  std::size_t quota = std::size_t{64} << 20;
  for (std::size_t level = 0; level < shape.levels(); ++level)
    quota += kBytesPerNode * shape.nodes(level);
  SpillingArrays arrays(std::min(quota, budget.room() / 4), budget.spill_folder());

  Buffer<double> below(budget, diagram.leaves.size() * views_);
  for (std::size_t i = 0; i < below.size(); ++i) {
    const Outcome outcome = diagram.leaves[i / views_].outcome;
    below[i] = classes[index(i % views_ == 0 ? outcome : mirrored(outcome))] ? 1 : 0;
  }
  for (std::size_t level = shape.levels(); level-- > 0;) {
    constexpr std::size_t kGrain = 1 << 10;
    const std::size_t states = shape.states(level);
    tiers_[level] = tiers_[level + 1] + stones_in(order_.kind, states - 1);
    Buffer<Edge> edges = diagram::read_level(diagram, level, budget);
    Buffer<double> here(budget, shape.nodes(level) * views_ * tiers_[level]);
    const auto count = [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) {
        for (std::size_t state = 0; state < states; ++state) {
          const double* const child =
              &below[first_path(level + 1, edges[row / views_ * states + state] ^ row % views_)];
          double* const sums = &here[row * tiers_[level] + stones_in(order_.kind, state)];
          for (int stones = 0; stones < tiers_[level + 1]; ++stones) sums[stones] += child[stones];
        }
      }
    };
    if (log != nullptr && log->has_next()) {
      log->recall(bytes_of(here));
    } else {
      parallel_ranges(shape.nodes(level) * views_, kGrain, count);
      if (log != nullptr) log->add(bytes_of(here));
    }
    edges_.push_front(arrays.put(std::move(edges)));
    paths_.push_front(arrays.put(std::exchange(below, std::move(here))));
  }
  paths_.push_front(arrays.put(std::move(below)));
}

std::unique_ptr<DiagramSpace> DiagramSpace::everything(const Game& game, const Position& root,
                                                       MemoryBudget& budget) {
  const std::vector<int> sites = game.rules().open_sites(root);
  const DiagramShape chain({game, root, sites, sites},
                           std::vector<std::uint64_t>(sites.size() + 1, 1));
  const auto edges = [&](std::size_t level) { return std::vector<Edge>(chain.states(level)); };
  return std::make_unique<DiagramSpace>(StoredDiagram{chain, {Entry{}}, edges}, Classes().set(),
                                        game, root, budget);
}

std::size_t DiagramSpace::first_path(std::size_t level, Edge edge) const {
  return (target(edge) * views_ + (edge & (views_ - 1))) * tiers_[level];
}

double DiagramSpace::paths(std::size_t level, Edge edge, int stones) const {
  if (stones < 0 || stones >= tiers_[level]) return 0;
  return paths_[level][first_path(level, edge) + stones];
}

/// At each node, `offset(level, paths, rest)` says how far along the node's paths to go; `rest` is
/// what was left over at the node above.
template <class Offset>
Candidate DiagramSpace::walk(int stones, Offset offset) const {
  Position position = root_;
  stones -= fixed_stones_;
  Edge at = 0;
  double rest = 0;
  for (std::size_t level = 0; level < edges_.size(); ++level) {
    const auto edge = [&](std::size_t state) {
      return edges_[level][target(at) * order_.states[level] + state] ^ at % 2;
    };
    rest = offset(level, paths(level, at, stones), rest);
    State chosen = 0;
    for (std::size_t state = 0; state < order_.states[level]; ++state) {
      const double below = paths(level + 1, edge(state), stones - stones_in(order_.kind, state));
      if (below > 0) chosen = state;
      if (rest < below) break;
      rest -= below;
    }
    position[is_mirrored(at) ? order_.in_mirror[level] : order_.sites[level]] =
        is_mirrored(at) ? mirrored(order_.kind, chosen) : chosen;
    stones -= stones_in(order_.kind, chosen);
    at = edge(chosen);
  }
  return {std::move(position)};
}

Candidate DiagramSpace::at(int stones, double rank) const {
  assert(rank < size(stones) && size(stones) < kExact);
  return walk(stones, [&](std::size_t level, double /*paths*/, double rest) {
    return level == 0 ? rank : rest;
  });
}

struct DiagramSpace::Listing {
  Candidate candidate;
  double to_skip;
  std::uint64_t to_visit;
  std::array<int, 3> allowed;  ///< If `even`: how many more sites may take each state.
  bool even;
  const Visit& visit;
};

void DiagramSpace::list_below(std::size_t level, Edge at, int stones, Listing& listing) const {
  const bool turned = is_mirrored(at);
  State& site = listing.candidate.position[turned ? order_.in_mirror[level] : order_.sites[level]];
  const std::size_t states = order_.states[level];
  const auto& edges = edges_[level];
  const auto& counts = paths_[level + 1];
  const bool is_last = level + 1 == order_.sites.size();
  for (std::size_t state = 0; state < states && listing.to_visit > 0; ++state) {
    const int rest = stones - stones_in(order_.kind, state);
    if (rest < 0) break;
    if (rest >= tiers_[level + 1]) continue;
    const Edge edge = edges[target(at) * states + state] ^ at % 2;
    const double below = counts[first_path(level + 1, edge) + rest];
    if (listing.to_skip >= below) {
      listing.to_skip -= below;
      continue;
    }
    site = turned ? mirrored(order_.kind, state) : state;
    int& allowed = listing.allowed[listing.even ? site : kEmpty];
    if (allowed == 0) {
      listing.to_visit -= std::min(
          listing.to_visit, static_cast<std::uint64_t>(below - std::exchange(listing.to_skip, 0)));
      continue;
    }
    if (is_last) {
      --listing.to_visit;
      listing.visit(listing.candidate);
    } else {
      --allowed;
      list_below(level + 1, edge, rest, listing);
      ++allowed;
    }
  }
}

void DiagramSpace::list(int stones, double first, std::uint64_t count, bool in_turns,
                        const Visit& visit) const {
  assert(first + static_cast<double>(count) <= size(stones) && size(stones) < kExact);
  if (count == 0) return;
  if (edges_.empty()) return visit({root_});
  const auto more = [&](State state, int total) {
    return std::max(0, total - static_cast<int>(std::ranges::count(root_, state)));
  };
  Listing listing{{root_},
                  first,
                  count,
                  {INT_MAX, more(kLeft, (stones + 1) / 2), more(kRight, stones / 2)},
                  in_turns && order_.kind == SiteKind::Cell,
                  visit};
  list_below(0, 0, stones - fixed_stones_, listing);
}

Candidate DiagramSpace::draw(int stones, Random& random) const {
  return walk(stones, [&](std::size_t /*level*/, double count, double /*rest*/) {
    return uniform_below(count, random);
  });
}

}  // namespace posdb::suite
