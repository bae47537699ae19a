#pragma once

#include <span>

#include "formats/report/example.h"
#include "formats/table/table_reader.h"
#include "solver/runtime/buffer.h"

namespace posdb::suite {

/// Gives examples their classes and options from a table. Thread-safe.
///
/// A listing meets a position once itself, and again below each of its parents. So where every
/// arrangement can have a byte, the table need be asked only once.
class Labeller {
 public:
  /// It remembers only if `expected` examples make that worth while, and the budget has room.
  Labeller(const TableReader& table, double expected, MemoryBudget& budget);

  bool remembers() const { return !weights_.empty(); }

  void add_classes(std::span<Example> examples, const ForEach& for_each) const;
  /// The examples are legal.
  void add_options(std::span<Example> examples, const ForEach& for_each) const;

 private:
  std::int64_t key_of(const Position& position) const;
  std::optional<Outcome> recall(std::int64_t key) const;
  /// The classes of positions that stand one after another, which it then remembers by their keys.
  std::vector<Outcome> learn(std::span<const State> positions, std::span<const std::int64_t> keys,
                             const ForEach& for_each) const;

  const TableReader& table_;
  std::vector<std::int64_t> weights_;  ///< A key has a digit for each open site. Last, the keys.
  Buffer<std::uint8_t> known_;         ///< For each key, 0 or 1 more than its class.
};

}  // namespace posdb::suite
