#include "solver/diagram/solve/prefix_tiers.h"

#include <cmath>
#include <numeric>

#include "solver/diagram/store/first_met.h"
#include "solver/job/job.h"

namespace posdb::diagram {
namespace {

/// A third of the sites make wide tiers, while their prefixes still cost little to list.
std::vector<std::size_t> prefix_strides(const Levels& levels) {
  constexpr std::size_t kMostPrefixes = 2'000'000;
  constexpr std::size_t kMostStates = 16;
  std::size_t sites = 0;
  for (const Level& level : levels) sites += level.sites.size();
  std::vector<std::size_t> strides = {1};
  std::size_t taken = 0;
  for (const Level& level : levels) {
    taken += level.sites.size();
    if (3 * taken > sites || level.states > kMostStates ||
        strides.back() * level.states > kMostPrefixes)
      break;
    strides.push_back(strides.back() * level.states);
  }
  return strides;
}

}  // namespace

PrefixTiers::PrefixTiers(Crew& crew, Journal& journal)
    : crew_(crew),
      journal_(journal),
      levels_(crew.levels()),
      strides_(prefix_strides(levels_)),
      subgames_(crew.budget(), strides_.back()),
      by_tier_(crew.budget(), subgames_.size()) {
  crew.keep_spare(5 * subgames_.bytes());  // For a round's lists, and for saving the subgames.
}

void PrefixTiers::start(Scores root) {
  subgames_[0] = root;
  for (std::size_t level = 0; level < depth(); ++level) {
    for (std::size_t state = levels_[level].states; state-- > 0;) {
      for (std::size_t prefix = 0; prefix < strides_[level]; ++prefix) {
        subgames_[state * strides_[level] + prefix] =
            crew_.forest().child(subgames_[prefix], state);
      }
    }
  }
}

void PrefixTiers::resume(const DiagramProgress& saved) {
  if (saved.prefixes.size() != subgames_.size())
    Workspace::distrust(journal_.workspace().checkpoint_path(), "does not fit this job");
  journal_.restore(saved);
  std::ranges::transform(saved.prefixes, subgames_.begin(),
                         [](std::uint64_t key) { return std::bit_cast<Scores>(key); });
  round_ = saved.round;
}

void PrefixTiers::plan_rounds() {
  std::vector<std::uint8_t> tier_of = {0};
  for (std::size_t level = 0; level < depth(); ++level) {
    for (std::size_t state = 1; state < levels_[level].states; ++state) {
      for (std::size_t prefix = 0; prefix < strides_[level]; ++prefix)
        tier_of.push_back(tier_of[prefix] + levels_[level].moves(state));
    }
    for (std::size_t prefix = 0; prefix < strides_[level]; ++prefix)
      tier_of[prefix] += levels_[level].moves(0);
  }
  // A subgame that is at its extremes already, such as an illegal colouring, is solved.
  const Scores settled{constant(crew_.forest().top()), constant(-crew_.forest().top())};
  Prefix* next = by_tier_.data();
  for (int moves = 0, most = std::ranges::max(tier_of); moves <= most; ++moves) {
    Prefix* const first = next;
    for (Prefix prefix = 0; prefix < subgames_.size(); ++prefix) {
      if (tier_of[prefix] == moves && subgames_[prefix] != settled) *next++ = prefix;
    }
    const std::span<const Prefix> tier(first, next);
    // Measured on Hex and Col: a tier takes about as long as the square root of its size.
    const double work = std::sqrt(static_cast<double>(tier.size()) + 1);
    for (std::size_t level = 0; level < depth(); ++level) {
      for (std::size_t move = 0; move < levels_[level].most_moves(); ++move)
        rounds_.push_back({tier, level, move, work * moves / (most * most)});
    }
    rounds_.push_back({tier, std::nullopt, 0, work});
  }
}

void PrefixTiers::offer_move(std::span<const Prefix> tier, std::size_t level, std::size_t move) {
  const Level& sites = levels_[level];
  const auto stride = static_cast<Prefix>(strides_[level]);
  std::vector<std::optional<Level::Step>> steps(sites.states);
  for (std::size_t state = 0; state < steps.size(); ++state) {
    if (move < sites.moves(state)) steps[state] = sites.step(state, move);
  }
  const Buffer<Prefix> movers(crew_.budget(), tier.size());
  const Buffer<Operands> operands(crew_.budget(), 2 * tier.size());
  std::size_t count = 0;
  for (const Prefix prefix : tier) {
    const Prefix state = prefix / stride % static_cast<Prefix>(sites.states);
    if (!steps[state]) continue;
    const Scores* const siblings = &subgames_[prefix - state * stride];
    operands[2 * count] = {subgames_[prefix].first, siblings[steps[state]->left * stride].second};
    operands[2 * count + 1] = {mirror(subgames_[prefix].second),
                               mirror(siblings[steps[state]->right * stride].first)};
    movers[count++] = prefix;
  }
  const Numbering maxima = number_as_first_met(operands.span().first(2 * count), crew_.budget());
  crew_.rewrite<Operands>(maxima.distinct.span(),
                          [](Crew::Worker& worker, std::span<Operands> slice) {
                            Scratch::Frame frame(worker.operations.scratch());
                            const auto diagrams = frame.take<NodeId>(slice.size());
                            std::ranges::transform(slice, diagrams.begin(), &Operands::second);
                            worker.operations.count_move(diagrams);
                            for (std::size_t i = 0; i < slice.size(); ++i)
                              slice[i].second = diagrams[i];
                            worker.operations.max(slice, diagrams);
                            for (std::size_t i = 0; i < slice.size(); ++i)
                              slice[i].first = diagrams[i];
                          });
  for (std::size_t i = 0; i < count; ++i)
    subgames_[movers[i]] = {maxima[2 * i].first, mirror(maxima[2 * i + 1].first)};
}

void PrefixTiers::solve_subgames(std::span<const Prefix> tier) {
  const Buffer<Scores> subgames(crew_.budget(), tier.size());
  for (std::size_t i = 0; i < tier.size(); ++i) subgames[i] = subgames_[tier[i]];
  const Numbering solved = number_as_first_met(subgames.span(), crew_.budget());
  crew_.rewrite<Scores>(solved.distinct.span(), [&](Crew::Worker& worker, std::span<Scores> slice) {
    worker.retrograde.solve(depth(), slice);
  });
  for (std::size_t i = 0; i < tier.size(); ++i) subgames_[tier[i]] = solved[i];
}

/// Joins the prefixes' solutions, a level at a time from the last.
Scores PrefixTiers::gather() {
  constexpr std::size_t kSlice = 512;
  const Buffer<Scores> joined(crew_.budget(), subgames_.size());
  std::ranges::copy(subgames_, joined.begin());
  for (std::size_t level = depth(); level-- > 0;) {
    const std::size_t stride = strides_[level];
    const std::size_t states = levels_[level].states;
    crew_.run((stride + kSlice - 1) / kSlice, [&](Crew::Worker& worker, std::size_t task) {
      const auto slice =
          joined.span().subspan(task * kSlice, std::min(kSlice, stride - task * kSlice));
      Scratch::Frame frame(worker.operations.scratch());
      const auto parts = frame.take<Scores>(states * slice.size());
      for (std::size_t state = 0; state < states; ++state)
        std::copy_n(slice.data() + state * stride, slice.size(), &parts[state * slice.size()]);
      worker.operations.join(parts, states, slice);
    });
  }
  return joined[0];
}

/// A step that is tried again keeps only its finished subgames, so without new ones it is hopeless.
void PrefixTiers::make_room_until(const std::function<void()>& step) {
  for (std::uint32_t subgames_before = 0;;) {
    try {
      return step();
    } catch (const NoRoomToGrow&) {
      journal_.workspace().wait();
      const bool roomy = crew_.collect(subgames_.span());
      const std::uint32_t subgames = crew_.memo().set().size();
      if (!roomy || subgames <= std::exchange(subgames_before, subgames)) crew_.budget().refuse();
    }
  }
}

Scores PrefixTiers::solve() {
  plan_rounds();
  const auto work_before = [&](std::size_t end) {
    return std::accumulate(rounds_.data(), rounds_.data() + end, 0.0,
                           [](double sum, const Round& round) { return sum + round.work; });
  };
  Workspace& workspace = journal_.workspace();
  constexpr double kIntervalsWithinRound = 60;  // A pause there leaves threads idle.
  crew_.pause_when([&] { return workspace.due(kIntervalsWithinRound); }, [&] { save(); });
  Scores solution{};
  const auto save_at_last = [&] {
    crew_.forest().cache().release();  // Saving takes a little memory.
    save();
  };
  saving_if_cut_short(workspace, save_at_last, [&] {
    while (round_ < rounds_.size()) {
      if (depth() > 0) crew_.control().report(work_before(round_) / work_before(rounds_.size()));
      const Round& round = rounds_[round_];
      make_room_until([&] {
        round.level ? offer_move(round.tier, *round.level, round.move) : solve_subgames(round.tier);
      });
      ++round_;
      if (workspace.due()) save();
    }
    make_room_until([&] { solution = gather(); });
  });
  crew_.pause_when({}, {});
  return solution;
}

}  // namespace posdb::diagram
