#pragma once

#include <functional>

#include "formats/report/answer.h"
#include "formats/table/table_reader.h"

namespace posdb {

/// Gathers queries, so that the table can take them as one batch, and answers them in order.
class AnswerQueue {
 public:
  AnswerQueue(const TableReader& table, const Notation& notation, AnswerStyle style,
              ForEach for_each)
      : table_(table), notation_(notation), style_(style), for_each_(std::move(for_each)) {}

  /// Throws InputError if the position is not in the table, or does not tell a mover that is
  /// asked for.
  void ask(const ParsedPosition& asked);
  /// Keeps the place of input that could not be read.
  void refuse(std::string_view input, std::string_view reason);

  std::size_t size() const { return movers_.size() + refusals_.size(); }
  bool full() const { return bytes_ >= kMostBytes; }

  /// Passes each answer's line to `emit` and each illegal position to `on_illegal`, and starts
  /// afresh.
  void drain(const std::function<void(std::string_view)>& emit,
             const std::function<void(const Position&)>& on_illegal);

 private:
  static constexpr std::size_t kMostBytes = std::size_t{96} << 20;

  const TableReader& table_;
  const Notation& notation_;
  AnswerStyle style_;
  ForEach for_each_;
  std::vector<State> states_;
  std::vector<std::optional<Side>> movers_;  ///< One for each position.

  std::vector<std::pair<std::size_t, std::string>> refusals_;  ///< Each after so many positions.
  std::size_t bytes_ = 0;
};

}  // namespace posdb
