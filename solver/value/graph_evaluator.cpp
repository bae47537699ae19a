#include "solver/value/graph_evaluator.h"

#include <algorithm>

#include "solver/value/on_all_threads.h"
#include "solver/value/region_memo.h"
#include "solver/value/region_symmetry.h"
#include "solver/value/twins.h"

namespace posdb::value {
namespace {

/// A position is the sum of its regions, and a region's value comes from its options' values.
template <class Set>
class ColouringEvaluator final : public GraphEvaluator {
 public:
  ColouringEvaluator(Exclusion exclusion, const Graph& graph, Values& values, MemoryBudget& budget,
                     const JobControl& control)
      : rules_(exclusion, graph),
        twins_(graph),
        symmetry_(graph),
        memo_(values.threads(), budget, values.threads()),
        values_(values),
        control_(control) {}

  ValueId value(const CellSet& left, const CellSet& right) override {
    Region<Set> region;
    for (const int v : left) region.left |= only<Set>(v);
    for (const int v : right) region.right |= only<Set>(v);
    const std::uint32_t total =
        on_all_threads(values_.threads(), (left | right).size(), [&](std::size_t thread) {
          Stack stack{thread};
          if (memo_.parts() > 1) stack.near.emplace(stack.near_budget);
          push_parts(stack, region);
          return sum_of_parts(stack, 0, stack.parts.size());
        });
    return rules_.impartial() ? values_.make(Simple{.nimber = static_cast<int>(total)})
                              : ValueId{total};
  }

 private:
  struct Part {
    Region<Set> region;
    bool negated;
    std::optional<std::uint32_t> result;
  };

  /// One thread's options in hand.
  struct Stack {
    std::size_t thread;
    std::vector<Part> parts;
    std::vector<std::size_t> ends;  ///< Where each option's parts end.
    /// With several threads, what this one has met lately. Most look-ups end here, and take no
    /// lock.
    MemoryBudget near_budget{kNearBytes};
    std::optional<RegionMemo<Set>> near;
  };
  static constexpr std::size_t kNearBytes = 1 << 20;

  // Below, a result is a nimber in an impartial game, and otherwise a ValueId.

  void push_parts(Stack& stack, const Region<Set>& region) {
    rules_.split(region, [&](const Region<Set>& piece) {
      Part& part = stack.parts.emplace_back();
      part.region = symmetry_.standard(twins_.sorted(piece), part.negated);
      if (stack.near) part.result = stack.near->find(part.region);
      if (!part.result)
        memo_.with(part.region.hash(), [&](const auto& memo) { memo.prefetch(part.region); });
    });
  }

  std::uint32_t result_of(Stack& stack, const Region<Set>& region) {
    const std::optional<std::uint32_t> known =
        memo_.with(region.hash(), [&](const auto& memo) { return memo.find(region); });
    const std::uint32_t result = known ? *known : solve(stack, region);
    if (stack.near) stack.near->insert(region, result);
    return result;
  }

  std::uint32_t sum_of_parts(Stack& stack, std::size_t begin, std::size_t end) {
    std::uint32_t total = 0;
    for (std::size_t i = begin; i < end; ++i) {
      const Part part = stack.parts[i];
      const std::uint32_t result = part.result ? *part.result : result_of(stack, part.region);
      total = rules_.impartial()
                  ? total ^ result
                  : static_cast<std::uint32_t>(
                        values_.sum(ValueId{total}, part.negated ? values_.negative(ValueId{result})
                                                                 : ValueId{result}));
    }
    return total;
  }

  /// Splits all options before it looks any up, so that their cache misses overlap.
  template <class Take>
  void for_each_option(Stack& stack, const Region<Set>& region, Side mover, Take take) {
    const std::size_t first_part = stack.parts.size();
    const std::size_t first_end = stack.ends.size();
    for_each(twins_.distinct_moves(region, mover), [&](int v) {
      push_parts(stack, rules_.after(region, mover, v));
      stack.ends.push_back(stack.parts.size());
    });
    const std::size_t options = stack.ends.size() - first_end;
    for (std::size_t done = 0, i = first_option(stack.thread, region.hash(), options);
         done < options; ++done, i = i + 1 == options ? 0 : i + 1)
      take(sum_of_parts(stack, i == 0 ? first_part : stack.ends[first_end + i - 1],
                        stack.ends[first_end + i]));
    stack.parts.resize(first_part);
    stack.ends.resize(first_end);
  }

  std::uint32_t solve(Stack& stack, const Region<Set>& region) {
    control_.check();
    std::uint32_t result = 0;
    if (rules_.impartial()) {
      CellSet reached;  // The mex. A nimber is at most the number of vertices.
      for_each_option(stack, region, Side::Left,
                      [&](std::uint32_t nimber) { reached.insert(static_cast<int>(nimber)); });
      while (reached.contains(static_cast<int>(result))) ++result;
    } else {
      Form form;
      for (const Side side : kSides) {
        for_each_option(stack, region, side, [&](std::uint32_t option) {
          if (std::ranges::find(form[side], ValueId{option}) == form[side].end())
            form[side].push_back(ValueId{option});
        });
      }
      result = static_cast<std::uint32_t>(values_.make(std::move(form)));
    }
    memo_.with(region.hash(), [&](auto& memo) { memo.insert(region, result); });
    return result;
  }

  RegionRules<Set> rules_;
  Twins<Set> twins_;
  RegionSymmetry<Set> symmetry_;
  Sharded<RegionMemo<Set>> memo_;
  Values& values_;
  const JobControl& control_;
};

}  // namespace

std::unique_ptr<GraphEvaluator> make_graph_evaluator(Exclusion exclusion, const Graph& graph,
                                                     Values& values, MemoryBudget& budget,
                                                     const JobControl& control) {
  if (graph.size() <= 64)
    return std::make_unique<ColouringEvaluator<std::uint64_t>>(exclusion, graph, values, budget,
                                                               control);
  if (graph.size() <= 128)
    return std::make_unique<ColouringEvaluator<Wide>>(exclusion, graph, values, budget, control);
  return std::make_unique<ColouringEvaluator<CellSet>>(exclusion, graph, values, budget, control);
}

}  // namespace posdb::value
