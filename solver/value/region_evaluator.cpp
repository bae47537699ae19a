#include "solver/value/region_evaluator.h"

#include <algorithm>
#include <unordered_map>

#include "generator/game/packed_rules.h"
#include "solver/value/on_all_threads.h"

namespace posdb::value {
namespace {

template <class Boards>
class RegionEvaluator final : public Evaluator {
 public:
  RegionEvaluator(const PackedRules<Boards>& rules, const Barred& barred, Values& values,
                  MemoryBudget& budget, const JobControl& control)
      : rules_(rules),
        barred_(barred),
        has_barred_(barred != Barred{}),
        values_(values),
        control_(control),
        known_(values.threads()),
        most_known_(budget.room() / (kBytesPerEntry + sizeof(Region)) / known_.parts()) {}

  ValueId value(const Position& position) override {
    const Boards boards = rules_.pack(position);
    return on_all_threads(values_.threads(), rules_.changeable(boards).size(),
                          [&](std::size_t thread) {
                            Walk walk{thread};
                            return sum_within(walk, boards, board());
                          });
  }

  std::vector<Component> components(const Position& position) override {
    const Boards boards = rules_.pack(position);
    std::vector<Component> found;
    Walk walk{0};
    for_each_region(boards, board(), [&](const Sites& region) {
      CellSet sites;
      for (const int site : region& rules_.changeable(boards)) sites.insert(site);
      found.push_back({sites, value_of(walk, boards, region)});
    });
    return found;
  }

 private:
  using Sites = typename Boards::Sites;
  static constexpr std::size_t kBytesPerEntry = 48;

  struct Region {
    bool operator==(const Region&) const = default;

    Sites sites;
    Boards contents;
  };
  struct Hash {
    std::size_t operator()(const Region& region) const {
      const std::uint64_t hash =
          region.contents.hash(Bitboards<Sites::kWords, 1>{region.sites}.hash());
      return hash ^ hash >> 32;
    }
  };
  /// One thread's way down.
  struct Walk {
    std::size_t thread;
    std::size_t depth = 0;
    std::vector<Move> moves;  ///< Of each position on its path.
  };

  Sites board() const { return Sites::first(rules_.encoder().sites()); }

  template <class Visit>
  void for_each_region(const Boards& boards, const Sites& sites, Visit visit) const {
    for (Sites open = sites & rules_.changeable(boards); !open.empty();) {
      const Sites region = rules_.region(boards, *open.begin());
      open = open - region;
      visit(region);
    }
  }

  ValueId sum_within(Walk& walk, const Boards& boards, const Sites& sites) {
    ValueId sum = ValueId::Zero;
    for_each_region(boards, sites, [&](const Sites& region) {
      sum = values_.sum(sum, value_of(walk, boards, region));
    });
    return sum;
  }

  ValueId value_of(Walk& walk, const Boards& boards, const Sites& sites) {
    const Region region{sites, boards.within(sites)};
    const std::size_t hash = Hash()(region);
    const auto known = known_.with(hash, [&](const auto& part) {
      const auto found = part.find(region);
      return found == part.end() ? std::nullopt : std::optional(found->second);
    });
    if (known) return *known;
    control_.check();
    check_length_of_play(++walk.depth);
    Form form;
    for (const Side side : kSides) {
      const std::size_t first = walk.moves.size();
      rules_.add_moves(boards, side, walk.moves);
      const std::size_t count = walk.moves.size() - first;
      for (std::size_t i = 0, start = first_option(walk.thread, hash, count); i < count; ++i) {
        const Move& move = walk.moves[first + (start + i) % count];
        if (sites.contains(move.site()) && (!has_barred_ || barred_.allows(side, move)))
          form[side].push_back(sum_within(walk, rules_.after(boards, move), sites));
      }
      walk.moves.resize(first);
    }
    --walk.depth;
    const ValueId value = values_.make(std::move(form));
    return known_.with(hash, [&](auto& part) {
      if (part.size() >= most_known_) part.clear();
      return part[region] = value;
    });
  }

  const PackedRules<Boards>& rules_;
  Barred barred_;
  bool has_barred_;
  Values& values_;
  const JobControl& control_;
  Sharded<std::unordered_map<Region, ValueId, Hash>> known_;
  std::size_t most_known_;
};

}  // namespace

std::unique_ptr<Evaluator> make_region_evaluator(const Rules& rules, const Barred& barred,
                                                 Values& values, MemoryBudget& budget,
                                                 const JobControl& control) {
  return with_packed(
      rules, [&]<class Boards>(const PackedRules<Boards>& packed) -> std::unique_ptr<Evaluator> {
        return std::make_unique<RegionEvaluator<Boards>>(packed, barred, values, budget, control);
      });
}

}  // namespace posdb::value
