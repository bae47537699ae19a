#pragma once

#include <array>
#include <optional>

#include "solver/diagram/store/record_set.h"

namespace posdb::diagram {

/// The finished jobs: for a level and the scores known before its moves, the final scores.
/// Thread-safe as its RecordTable is.
class JobMemo {
 public:
  struct Key {
    Key(std::size_t level, Pair job)
        : ids{job.first, job.second, NodeId{static_cast<std::uint32_t>(level)}},
          hash(RecordTable::hash(span())) {}
    std::span<const NodeId, 3> span() const { return ids; }

    std::array<NodeId, 3> ids;
    std::uint64_t hash;
  };

  /// Where a record has nodes; the other field is the level.
  static constexpr std::array<std::size_t, 4> kIdFields = {0, 1, 3, 4};

  explicit JobMemo(MemoryBudget& budget) : table_(budget, 3, 5, 1) {}

  std::optional<Pair> find(const Key& key) const {
    const std::uint32_t number = table_.find(key.span(), key.hash);
    if (number == 0) return std::nullopt;
    return Pair{table_[number][3], table_[number][4]};
  }

  void insert(const Key& key, Pair solved, RecordTable::Cursor& cursor) {
    const std::array record = {key.ids[0], key.ids[1], key.ids[2], solved.first, solved.second};
    table_.intern(key.span(), key.hash, record, cursor);
  }

  RecordTable& table() { return table_; }

 private:
  RecordTable table_;
};

}  // namespace posdb::diagram
