#pragma once

#include "solver/search/searcher.h"

namespace posdb::suite {

/// A search for one position and its moves. It starts with nothing known, on one thread and in a
/// fixed memory, so that what it proves, and its nodes, are the same in every run.
class FreshSearch {
 public:
  static constexpr std::size_t kMemory = std::size_t{64} << 20;

  /// Its arguments must outlive it. Throws InputError if the game cannot be searched.
  FreshSearch(const Game& game, const JobControl& control)
      : control_(control), searcher_(game, budget_) {}

  // These give nothing if they would take more nodes, or more than the memory.

  std::optional<Result> result(const Position& position, Side mover, std::uint64_t most_nodes) {
    return unless_full([&] { return searcher_.result(position, mover, {control_, most_nodes}); });
  }
  std::optional<search::Solution> solution(const Position& position, Side mover,
                                           std::uint64_t most_nodes) {
    return unless_full([&] { return searcher_.solution(position, mover, {control_, most_nodes}); });
  }

  std::uint64_t nodes() const { return searcher_.nodes(); }

 private:
  template <class Ask>
  static auto unless_full(Ask ask) -> decltype(ask()) {
    try {
      return ask();
    } catch (const OutOfMemory&) {
      return std::nullopt;
    }
  }

  const JobControl& control_;
  MemoryBudget budget_{kMemory};
  search::Searcher searcher_;
};

}  // namespace posdb::suite
