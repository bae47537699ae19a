#include "solver/diagram/finish/path_counts.h"

#include <algorithm>

#include "solver/diagram/store/journal.h"
#include "solver/job/job.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/prefetch.h"

namespace posdb::diagram {

namespace {

/// A class's place among those in hand.
std::size_t rank_of(PathCounter::Classes classes, Outcome outcome) {
  return (classes << (kOutcomeCount - index(outcome))).count();
}

std::vector<Outcome> members(PathCounter::Classes classes) {
  std::vector<Outcome> all;
  for (std::size_t i = 0; i < kOutcomeCount; ++i) {
    if (classes[i]) all.push_back(static_cast<Outcome>(i));
  }
  return all;
}

}  // namespace

PathCounter::PathCounter(const StoredDiagram& diagram, const Rules& rules, const Position& root,
                         MemoryBudget& budget, JobControl& control)
    : diagram_(diagram),
      budget_(budget),
      control_(control),
      fixed_stones_(rules.fixed_stones(root)),
      extents_(diagram.shape.levels() + 1, {1, 1}),
      state_{.census = {std::vector<Census::Tier>(rules.encoder().max_stones() + 1)},
             .digits = {budget, 0}} {
  Count arrangements = 1;
  for (std::size_t level = diagram.shape.levels(); level-- > 0;) {
    const std::size_t states = diagram.shape.states(level);
    arrangements *= states;
    extents_[level] = {msb(arrangements) / 32 + 1,
                       extents_[level + 1].tiers +
                           stones_in(rules.encoder().kind(), static_cast<State>(states - 1))};
  }
  for (const Entry& leaf : diagram.leaves)
    present_.set(index(leaf.outcome)).set(index(mirrored(leaf.outcome)));
}

/// For one class.
std::size_t PathCounter::digits_on(std::size_t level) const {
  return diagram_.shape.nodes(level) * extents_[level].limbs * extents_[level].tiers;
}

void PathCounter::resume(Census census, Classes counted, Classes in_hand, std::size_t level) {
  require(level < extents_.size() && census.tiers.size() == state_.census.tiers.size() &&
          (counted & in_hand).none() && ((counted | in_hand) & ~present_).none());
  for (const Outcome outcome : members(present_))
    require(counted[index(outcome)] == counted[index(mirrored(outcome))] &&
            in_hand[index(outcome)] == in_hand[index(mirrored(outcome))]);
  state_ = {
      std::move(census), counted, in_hand, level, {budget_, in_hand.count() * digits_on(level)}};
}

void PathCounter::advance() {
  control_.check();
  if (state_.in_hand.none()) begin_pass();
  if (state_.level > 0) count_level();
  if (state_.level == 0) end_pass();
}

void PathCounter::begin_pass() {
  // A solve takes well over this for each node of its table.
  constexpr std::size_t kBytesPerNode = 80;
  const std::size_t leaves = diagram_.shape.levels();
  std::size_t allowance = std::size_t{32} << 20;
  std::size_t per_class = 1;
  for (std::size_t level = 0; level < leaves; ++level) {
    allowance += kBytesPerNode * diagram_.shape.nodes(level);
    per_class =
        std::max(per_class, sizeof(std::uint32_t) * (digits_on(level) + digits_on(level + 1)));
  }
  const std::size_t most = std::min(allowance, budget_.room() / 10 * 9) / per_class;
  Classes classes;
  for (const Outcome outcome : members(present_ & ~state_.counted)) {
    const Classes more = Classes(classes).set(index(outcome)).set(index(mirrored(outcome)));
    if (classes.none() || more.count() <= most) classes = more;
  }
  state_.digits.reset(classes.count() * digits_on(leaves));
  for (std::size_t leaf = 0; leaf < diagram_.leaves.size(); ++leaf) {
    const Outcome outcome = diagram_.leaves[leaf].outcome;
    if (classes[index(outcome)])
      state_.digits[leaf * classes.count() + rank_of(classes, outcome)] = 1;
  }
  state_.in_hand = classes;
  state_.level = leaves;
}

void PathCounter::count_level() {
  const DiagramShape& shape = diagram_.shape;
  const std::size_t level = state_.level - 1;
  const std::size_t states = shape.states(level);
  const Extent here = extents_[level];
  const Extent below = extents_[level + 1];
  std::vector<std::array<std::size_t, 2>> seen_as;  // Along a plain edge, and along a mirrored one.
  for (const Outcome outcome : members(state_.in_hand))
    seen_as.push_back({seen_as.size(), rank_of(state_.in_hand, mirrored(outcome))});
  const std::size_t per_node = seen_as.size() * here.limbs * here.tiers;
  const std::size_t per_child = seen_as.size() * below.limbs * below.tiers;
  Buffer<std::uint32_t> digits(budget_, shape.nodes(level) * per_node);
  digits.populate(parallel_each);

  // Adds up the children in 64 bits a limb, and carries once at the end.
  const auto count_node = [&](const Edge* edges, std::span<std::uint64_t> sums,
                              std::uint32_t* out) {
    std::ranges::fill(sums, 0);
    for (std::size_t state = 0; state < states; ++state) {
      const std::uint32_t* from = &state_.digits[target(edges[state]) * per_child];
      const int stones = stones_in(shape.order().kind, static_cast<State>(state));
      for (const auto& rank : seen_as) {
        std::uint64_t* to = &sums[rank[edges[state] % 2] * here.limbs * here.tiers + stones];
        for (std::size_t limb = 0; limb < below.limbs;
             ++limb, from += below.tiers, to += here.tiers) {
          for (std::size_t tier = 0, tiers = below.tiers; tier < tiers; ++tier)
            to[tier] += from[tier];
        }
      }
    }
    // A class's last limb has no carry, so none passes from one class into the next.
    for (std::size_t i = here.tiers; here.limbs > 1 && i < sums.size(); ++i)
      sums[i] += sums[i - here.tiers] >> 32;
    std::ranges::copy(sums, out);
  };
  parallel_each(shape.first_chunk(level + 1) - shape.first_chunk(level), [&](std::size_t piece) {
    constexpr std::size_t kGrain = 1 << 18;
    constexpr std::size_t kDigitsInLine = 16;
    constexpr std::size_t kEdgesAhead = 12;
    control_.check();
    const std::vector<Edge> edges = diagram_.edges(shape.first_chunk(level) + piece);
    std::uint32_t* const out = &digits[(piece << shape.chunk_bits(level)) * per_node];
    parallel_ranges(edges.size() / states, kGrain / (states * per_node) + 1,
                    [&](std::size_t begin, std::size_t end) {
                      std::vector<std::uint64_t> sums(per_node);
                      for (std::size_t node = begin, ahead = begin * states; node < end; ++node) {
                        for (; ahead < std::min(edges.size(), node * states + kEdgesAhead);
                             ++ahead) {
                          for (std::size_t i = 0; i < std::min(per_child, 4 * kDigitsInLine);
                               i += kDigitsInLine)
                            prefetch(&state_.digits[target(edges[ahead]) * per_child + i]);
                        }
                        count_node(&edges[node * states], sums, out + node * per_node);
                      }
                    });
  });
  state_.digits = std::move(digits);
  state_.level = level;
  const double passed =
      1 - static_cast<double>(shape.first_chunk(level)) / static_cast<double>(shape.chunks());
  control_.report(
      (static_cast<double>(state_.counted.count()) + passed * static_cast<double>(seen_as.size())) /
      static_cast<double>(present_.count()));
}

void PathCounter::end_pass() {
  const auto [limbs, tiers] = extents_[0];
  for (const Outcome outcome : members(state_.in_hand)) {
    for (std::size_t tier = 0; tier < tiers; ++tier) {
      Count& count = state_.census.tiers[fixed_stones_ + tier][index(outcome)] = 0;
      for (std::size_t limb = limbs; limb-- > 0;)
        count = count << 32 |
                state_.digits[(rank_of(state_.in_hand, outcome) * limbs + limb) * tiers + tier];
    }
  }
  state_.counted |= std::exchange(state_.in_hand, {});
  state_.digits.resize(0);
}

Census take_census(const StoredDiagram& diagram, const Rules& rules, Header header,
                   Workspace& workspace, const DiagramProgress& earlier, ContainerWriter* table,
                   MemoryBudget& budget, JobControl& control) {
  Journal journal(workspace, nullptr, table, earlier);
  PathCounter counter(diagram, rules, header.root, budget, control);
  const PathCounter::PartialCount& state = counter.state();
  if (earlier.phase == DiagramProgress::kCounting) {
    try {
      counter.resume(decode_header(earlier.header, kFormatVersion).census, earlier.classes_counted,
                     earlier.classes_in_hand, earlier.level);
      if (state.digits.size() > 0) journal.restore_level(bytes_of(state.digits));
    } catch (const Malformed&) {
      Workspace::reject(workspace.checkpoint_path(), "is damaged");
    }
  }
  control.begin("counting");
  const std::size_t chunks = table == nullptr ? 0 : diagram.shape.chunks();
  const auto save = [&] {
    header.census = state.census;
    journal.save({.phase = DiagramProgress::kCounting,
                  .classes_counted = state.counted.to_ulong(),
                  .classes_in_hand = state.in_hand.to_ulong(),
                  .header = encode(header),
                  .level = state.level},
                 chunks, bytes_of(state.digits));
  };
  // The solve's log is large, and slow to remove. This has that done meanwhile.
  if (table != nullptr && earlier.phase != DiagramProgress::kCounting && workspace.has_checkpoint())
    save();
  run_with_checkpoints(
      workspace, [&] { return counter.done(); }, [&] { counter.advance(); }, save);
  return state.census;
}

}  // namespace posdb::diagram
