#include "solver/value/scope_evaluator.h"

#include <algorithm>
#include <string>
#include <unordered_map>

namespace posdb::value {
namespace {

class ScopeEvaluator final : public Evaluator {
 public:
  ScopeEvaluator(const Game& game, Values& values, MemoryBudget& budget, const JobControl& control)
      : game_(game),
        values_(values),
        control_(control),
        most_known_(budget.room() / (kBytesPerEntry + game.sites())) {
    for (const Side side : kSides) {
      for (const Move move : game.repertoire(side)) {
        if (!move.is_single()) shapes_.push_back(move.sites());
      }
    }
  }

  ValueId value(const Position& position) override {
    return sum_within(position, CellSet::first(game_.sites()));
  }

 private:
  static constexpr std::size_t kBytesPerEntry = 96;

  ValueId sum_within(const Position& position, const CellSet& sites) {
    CellSet empty;
    for (const int site : sites) {
      if (position[site] == kEmpty) empty.insert(site);
    }
    std::vector<CellSet> scopes = game_.scopes(position);
    std::ranges::copy_if(shapes_, std::back_inserter(scopes),
                         [&](const CellSet& shape) { return empty.includes(shape); });
    ValueId sum = ValueId::Zero;
    while (!empty.empty()) {
      CellSet region = CellSet::only(*empty.begin());
      const auto joins = [&](const CellSet& scope) {
        const bool touches = (scope & empty).intersects(region);
        if (touches) region |= scope;
        return touches;
      };
      while (std::erase_if(scopes, joins) > 0) {
      }
      empty = empty - region;
      sum = values_.sum(sum, value_of(position, region));
    }
    return sum;
  }

  ValueId value_of(const Position& position, const CellSet& region) {
    std::string key(position.size(), 0);
    for (const int site : region) key[site] = static_cast<char>(position[site] + 1);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    control_.check();
    Form form;
    for (const Side side : kSides) {
      for (const Move move : game_.moves(game_.encoder().encode(position), side)) {
        if (region.contains(move.site))
          form[side].push_back(sum_within(after(position, move), region));
      }
    }
    if (known_.size() >= most_known_) known_.clear();
    return known_[key] = values_.make(std::move(form));
  }

  const Game& game_;
  Values& values_;
  const JobControl& control_;
  std::size_t most_known_;
  std::vector<CellSet> shapes_;
  std::unordered_map<std::string, ValueId> known_;  ///< By the region's sites, and their states.
};

}  // namespace

std::unique_ptr<Evaluator> make_scope_evaluator(const Game& game, Values& values,
                                                MemoryBudget& budget, const JobControl& control) {
  return std::make_unique<ScopeEvaluator>(game, values, budget, control);
}

}  // namespace posdb::value
