#pragma once

#include <array>
#include <span>

#include "solver/diagram/solve/step.h"

namespace posdb::diagram {

/// Subgames of one level, each with its solution. None is one that the forest `turns`.
class SubgameMemo {
 public:
  explicit SubgameMemo(Storage& storage)
      : number_(storage.add_set({2, 4})), set_(*storage.sets()[number_]) {}

  /// Gives each its solution if that is known, and otherwise NodeId::None.
  void recall(Worker& worker, std::span<const Subgame> subgames,
              std::span<Scores> solutions) const {
    for_each_key<&RecordSet::aim>(worker, subgames,
                                  [&](std::size_t i, Key key, RecordSet::Lookup lookup) {
                                    const std::uint64_t number = set_.find(key, lookup);
                                    solutions[i] = number == 0 ? Scores{} : solution(number);
                                  });
  }

  /// Returns false if one of them has another solution already.
  bool remember(Worker& worker, std::span<const Subgame> subgames,
                std::span<const Scores> solutions) {
    bool agrees = true;
    for_each_key<&RecordSet::aim_to_add>(
        worker, subgames, [&](std::size_t i, Key key, RecordSet::Lookup lookup) {
          const std::array record = {key[0], key[1], solutions[i].first, solutions[i].second};
          agrees &= solution(worker.intern(number_, key, lookup, record)) == solutions[i];
        });
    return agrees;
  }

  RecordSet& set() const { return set_; }
  /// Its place in the storage's sets.
  std::size_t number() const { return number_; }
  Subgame subgame(std::size_t row) const {
    return {set_.id(set_.start(row)), set_.id(set_.start(row) + 1)};
  }
  Scores solution(std::size_t row) const {
    return {set_.id(set_.start(row) + 2), set_.id(set_.start(row) + 3)};
  }

 private:
  using Key = std::span<const NodeId, 2>;

  template <auto Aim, class Use>
  void for_each_key(Worker& worker, std::span<const Subgame> subgames, Use use) const {
    const auto key = [&](std::size_t i) {
      return std::array{subgames[i].first, subgames[i].second};
    };
    Scratch::Frame frame(worker.scratch());
    const auto lookups = frame.take<RecordSet::Lookup>(subgames.size());
    for (std::size_t i = 0; i < subgames.size(); ++i)
      lookups[i] = set_.locate(RecordSet::hash(Key(key(i))));
    prefetching(
        subgames.size(), [&](std::size_t i) { (set_.*Aim)(lookups[i]); },
        [&](std::size_t i) { set_.follow(lookups[i]); },
        [&](std::size_t i) { use(i, key(i), lookups[i]); });
  }

  std::size_t number_;
  RecordSet& set_;
};

}  // namespace posdb::diagram
