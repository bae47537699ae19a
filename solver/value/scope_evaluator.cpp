#include "solver/value/scope_evaluator.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "solver/value/on_all_threads.h"

namespace posdb::value {
namespace {

class ScopeEvaluator final : public Evaluator {
 public:
  ScopeEvaluator(const Game& game, Values& values, MemoryBudget& budget, const JobControl& control)
      : game_(game),
        values_(values),
        control_(control),
        known_(values.threads()),
        most_known_(budget.room() / (kBytesPerEntry + game.sites()) / known_.parts()) {
    for (const Side side : kSides) {
      for (const Move move : game.repertoire(side)) {
        if (!move.is_single()) shapes_.push_back(move.sites());
      }
    }
  }

  ValueId value(const Position& position) override {
    return on_all_threads(values_.threads(), static_cast<int>(std::ranges::count(position, kEmpty)),
                          [&](std::size_t thread) {
                            return sum_within(thread, position, CellSet::first(game_.sites()));
                          });
  }

 private:
  static constexpr std::size_t kBytesPerEntry = 96;

  ValueId sum_within(std::size_t thread, const Position& position, const CellSet& sites) {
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
      sum = values_.sum(sum, value_of(thread, position, region));
    }
    return sum;
  }

  ValueId value_of(std::size_t thread, const Position& position, const CellSet& region) {
    std::string key(position.size(), 0);
    for (const int site : region) key[site] = static_cast<char>(position[site] + 1);
    const std::size_t hash = std::hash<std::string>()(key);
    const auto known = known_.with(hash, [&](const auto& part) {
      const auto found = part.find(key);
      return found == part.end() ? std::nullopt : std::optional(found->second);
    });
    if (known) return *known;
    control_.check();
    Form form;
    for (const Side side : kSides) {
      std::vector<Move> moves = game_.moves(game_.encoder().encode(position), side);
      std::ranges::rotate(moves, moves.begin() + first_option(thread, hash, moves.size()));
      for (const Move move : moves) {
        if (region.contains(move.site))
          form[side].push_back(sum_within(thread, after(position, move), region));
      }
    }
    const ValueId value = values_.make(std::move(form));
    return known_.with(hash, [&](auto& part) {
      if (part.size() >= most_known_) part.clear();
      return part[key] = value;
    });
  }

  const Game& game_;
  Values& values_;
  const JobControl& control_;
  std::vector<CellSet> shapes_;
  Sharded<std::unordered_map<std::string, ValueId>>
      known_;  ///< By the region's sites, and their states.
  std::size_t most_known_;
};

}  // namespace

std::unique_ptr<Evaluator> make_scope_evaluator(const Game& game, Values& values,
                                                MemoryBudget& budget, const JobControl& control) {
  return std::make_unique<ScopeEvaluator>(game, values, budget, control);
}

}  // namespace posdb::value
