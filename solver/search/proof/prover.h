#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "generator/game/rules.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"
#include "solver/search/proof/record.h"

namespace posdb::search {

/// Whether a player who moves first gets a result, or a better one.
struct Question {
  Position position;  ///< It is legal.
  Side mover = Side::Left;
  Result least = Result::Win;
};

struct Hint {
  Move move;
  bool succeeds = false;  ///< Whether that is proved.
};

/// A side's result, and unless it is a draw, the moves to the end.
struct Solution {
  Result result = Result::Draw;
  std::optional<int> depth;
};

/// Answers questions about one game, and remembers what it learns. Not thread-safe.
class Prover {
 public:
  Prover() = default;
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;
  virtual ~Prover() = default;

  /// Nothing if it takes more than so many further nodes; asking again goes on from there. With
  /// several threads, to be called inside `with_threads`. Throws Stopped.
  virtual std::optional<bool> prove(const Question& question, std::uint64_t most_nodes, int threads,
                                    const JobControl& control) = 0;
  /// Whether it has `solve`, which is as `prove`, but gives the mover's result and its depth at
  /// once.
  virtual bool finds_depths() const { return false; }
  virtual std::optional<Solution> solve(const Question& /*question*/, std::uint64_t /*most_nodes*/,
                                        int /*threads*/, const JobControl& /*control*/) {
    return std::nullopt;
  }
  /// By the search so far: a move that is proved to succeed, or else the one that has resisted
  /// longest. Nothing if the answer needed no search.
  virtual std::optional<Hint> hint(const Question& question) = 0;
  /// The positions that it has examined. On one thread, and in ample memory, they depend on the
  /// questions alone.
  virtual std::uint64_t nodes() const = 0;

  /// Gives the best of what it has learnt.
  virtual void save(const TakeRecord& take) const = 0;
  /// A new prover gets those records in order, before any question. Throws Malformed.
  virtual void load(ByteView record) = 0;
};

}  // namespace posdb::search
