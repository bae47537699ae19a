#pragma once

#include <array>
#include <optional>

#include "solver/diagram/store/record_set.h"

namespace posdb::diagram {

/// The finished subgames: for a level and the scores known before its moves, the final scores.
/// Thread-safe as its RecordSet is.
class SubgameMemo {
 public:
  struct Key {
    Key() = default;
    Key(std::size_t level, Scores subgame)
        : ids{subgame.first, subgame.second, NodeId{static_cast<std::uint32_t>(level)}},
          hash(RecordSet::hash(span())) {}
    std::span<const NodeId, 3> span() const { return ids; }

    std::array<NodeId, 3> ids;
    std::uint64_t hash;
  };

  /// Where a record has nodes; the other field is the level.
  static constexpr std::array<std::size_t, 4> kIdFields = {0, 1, 3, 4};

  explicit SubgameMemo(MemoryBudget& budget) : set_(budget, 3, 5, 1) {}

  std::optional<Scores> find(const Key& key) const {
    const std::uint32_t number = set_.find(key.span(), key.hash);
    if (number == 0) return std::nullopt;
    return Scores{set_[number][3], set_[number][4]};
  }

  void insert(const Key& key, Scores solved, RecordSet::Cursor& cursor) {
    const std::array record = {key.ids[0], key.ids[1], key.ids[2], solved.first, solved.second};
    set_.intern(key.span(), key.hash, record, cursor);
  }

  RecordSet& set() { return set_; }

 private:
  RecordSet set_;
};

}  // namespace posdb::diagram
