#include "solver/value/graph_evaluator.h"

#include <algorithm>

#include "solver/value/region_memo.h"
#include "solver/value/region_symmetry.h"

namespace posdb::value {
namespace {

/// A position is the sum of its regions, and a region's value comes from its options' values.
template <class Set>
class ColouringEvaluator final : public GraphEvaluator {
 public:
  ColouringEvaluator(Exclusion exclusion, const Graph& graph, Values& values, MemoryBudget& budget,
                     const JobControl& control)
      : rules_(exclusion, graph),
        symmetry_(graph),
        memo_(budget),
        values_(values),
        control_(control) {}

  ValueId value(const CellSet& left, const CellSet& right) override {
    Region<Set> region;
    for (const int v : left) region.left |= only<Set>(v);
    for (const int v : right) region.right |= only<Set>(v);
    parts_.clear();
    push_parts(region);
    const std::uint32_t total = sum_of_parts(0, parts_.size());
    return rules_.impartial() ? values_.make(Simple{.nimber = static_cast<int>(total)})
                              : ValueId{total};
  }

 private:
  struct Part {
    Region<Set> region;
    bool negated;
  };

  // Below, a result is a nimber in an impartial game, and otherwise a ValueId.

  void push_parts(const Region<Set>& region) {
    rules_.split(region, [&](const Region<Set>& piece) {
      Part& part = parts_.emplace_back();
      part.region = symmetry_.standard(piece, part.negated);
      memo_.prefetch(part.region);
    });
  }

  std::uint32_t sum_of_parts(std::size_t begin, std::size_t end) {
    std::uint32_t total = 0;
    for (std::size_t i = begin; i < end; ++i) {
      const Part part = parts_[i];
      const std::optional<std::uint32_t> known = memo_.find(part.region);
      const std::uint32_t result = known ? *known : solve(part.region);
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
  void for_each_option(const Region<Set>& region, Side mover, Take take) {
    const std::size_t first_part = parts_.size();
    const std::size_t first_end = ends_.size();
    for_each(region[mover], [&](int v) {
      push_parts(rules_.after(region, mover, v));
      ends_.push_back(parts_.size());
    });
    for (std::size_t i = first_end, begin = first_part, last = ends_.size(); i < last;
         begin = ends_[i++])
      take(sum_of_parts(begin, ends_[i]));
    parts_.resize(first_part);
    ends_.resize(first_end);
  }

  std::uint32_t solve(const Region<Set>& region) {
    control_.check();
    std::uint32_t result = 0;
    if (rules_.impartial()) {
      CellSet reached;  // The mex. A nimber is at most the number of vertices.
      for_each_option(region, Side::Left,
                      [&](std::uint32_t nimber) { reached.insert(static_cast<int>(nimber)); });
      while (reached.contains(static_cast<int>(result))) ++result;
    } else {
      Form form;
      for (const Side side : kSides) {
        for_each_option(region, side, [&](std::uint32_t option) {
          if (std::ranges::find(form[side], ValueId{option}) == form[side].end())
            form[side].push_back(ValueId{option});
        });
      }
      result = static_cast<std::uint32_t>(values_.make(std::move(form)));
    }
    memo_.insert(region, result);
    return result;
  }

  RegionRules<Set> rules_;
  RegionSymmetry<Set> symmetry_;
  RegionMemo<Set> memo_;
  Values& values_;
  const JobControl& control_;
  std::vector<Part> parts_;        ///< A stack: the parts of each option in hand.
  std::vector<std::size_t> ends_;  ///< Where each option's parts end.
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
