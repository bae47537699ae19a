#pragma once

#include <climits>
#include <unordered_map>

#include "generator/value/values.h"
#include "solver/runtime/buffer.h"
#include "solver/search/sums/part_images.h"
#include "solver/search/sums/regions.h"

namespace posdb::search {

/// Takes the small regions off a board, and adds up their values. So a zero is dropped, as is a
/// region with its opposite, and equal regions are one. Thread-safe.
template <class Boards>
class RegionValues {
 public:
  using Sites = typename Boards::Sites;
  using Survey = typename LocalRules<Boards>::Survey;

  /// A region is small if it has at most `small` sites, where those that play cannot change count
  /// half. The references must outlive it.
  RegionValues(const LocalRules<Boards>& rules, const PartImages<Boards>& images, int small,
               MemoryBudget& budget)
      : rules_(rules),
        images_(images),
        share_(budget, std::min(budget.room() / 8, kMostBytes)),
        small_(small),
        values_(SIZE_MAX, {}, kThreads),
        most_known_(share_.bytes() / 2 / (kBytesPerEntry + sizeof(Part<Boards>)) / known_.parts()) {
  }

  Values& values() { return values_; }
  /// A value cannot be forgotten, so once they fill their share, regions stay on the board.
  bool has_room() const {
    return share_.bytes() >= kLeastBytes && values_.bytes() < share_.bytes() / 4;
  }

  /// Returns what is left of the part. `survey` is scratch.
  Part<Boards> take_small(const Part<Boards>& part, ValueId& sum, Survey& survey) {
    return take(part, has_room() ? small_ : 0, sum, survey);
  }

 private:
  static constexpr std::size_t kLeastBytes = std::size_t{4} << 20;
  static constexpr std::size_t kMostBytes = std::size_t{2} << 30;
  static constexpr std::size_t kBytesPerEntry = 48;
  static constexpr int kThreads = 4;  ///< It sets only the number of locks.

  struct Hash {
    std::size_t operator()(const Part<Boards>& part) const {
      const std::uint64_t hash = part.hash();
      return hash ^ hash >> 32;
    }
  };

  Part<Boards> take(const Part<Boards>& part, int small, ValueId& sum, Survey& survey) {
    rules_.find_moves(part, survey);
    rules_.foresee(part, survey);
    const Regions<Boards> regions(rules_, survey);
    Sites large = regions.open();
    for (Sites rest = large; small > 0 && !rest.empty();) {
      const Sites region = regions.first_of(rest);
      rest = rest - region;
      if (region.size() > small) continue;
      const Part<Boards> own = regions.part(region, part.boards);
      if (region.size() + (own.sites - region).size() / 2 > small) continue;
      sum = values_.sum(sum, value_of(own));
      large = large - region;
    }
    return regions.part(large, part.boards);
  }

  ValueId value_of(const Part<Boards>& region) {
    return remembered(region, [&] {
      const Part<Boards> own = images_.least(region, false, true);
      const Part<Boards> other = images_.has_mirror() ? images_.least(region, true, true) : own;
      const bool is_negated = std::is_lt(images_.order(other, own));
      const Part<Boards>& least = is_negated ? other : own;
      const ValueId value = remembered(least, [&] { return by_options(least); });
      return is_negated ? values_.negative(value) : value;
    });
  }

  ValueId by_options(const Part<Boards>& region) {
    Survey survey;
    Survey scratch;
    rules_.find_moves(region, survey);
    Form form;
    for (const Side side : kSides) {
      for (const Sites* anchors = survey.legal[index(side)].data();
           const auto& shape : rules_.moves(side)) {
        for (const int anchor : *anchors++)
          take(rules_.after(region, shape, anchor), INT_MAX, form[side].emplace_back(), scratch);
      }
    }
    return values_.make(std::move(form));
  }

  template <class Find>
  ValueId remembered(const Part<Boards>& region, Find find) {
    const std::size_t hash = Hash()(region);
    const auto known = known_.with(hash, [&](const auto& shard) {
      const auto found = shard.find(region);
      return found == shard.end() ? std::nullopt : std::optional(found->second);
    });
    if (known) return *known;
    const ValueId value = find();
    known_.with(hash, [&](auto& shard) {
      if (shard.size() >= most_known_) shard.clear();
      shard.emplace(region, value);
    });
    return value;
  }

  const LocalRules<Boards>& rules_;
  const PartImages<Boards>& images_;
  Buffer<std::byte> share_;  ///< Never touched: it charges the budget for the next two tables.
  int small_;
  Values values_;
  Sharded<std::unordered_map<Part<Boards>, ValueId, Hash>> known_{kThreads};
  std::size_t most_known_;
};

}  // namespace posdb::search
