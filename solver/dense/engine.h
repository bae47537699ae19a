#pragma once

#include "solver/job/engine.h"

namespace posdb::dense {

/// Solves every position, hundreds at a stroke. The positions that differ only in the colours of
/// their stones make a block, whose results are a truth table, and a move merely fixes and renames
/// some of that table's variables. It is the one engine for games in which pieces move.
class DenseEngine final : public Engine {
 public:
  std::string_view name() const override { return "dense"; }
  std::optional<std::string> objection(const Game& game, const JobOptions& options) const override;
  bool suits(const Game& game, const JobOptions& options) const override;
  Bytes identity(const Game& game, const JobOptions& options) const override;
  std::optional<std::string> other_content(const TableReader& table,
                                           const JobOptions& options) const override;
  Forecast forecast(const Game& game, const Header& header, const JobOptions& options,
                    const JobControl& control) const override;
  void solve(Job& job) const override;
  /// Solves the game again, and compares. That results follow from their options would not be
  /// enough, since a cycle of false wins follows from itself.
  void prove(const ProofJob& job) const override;
  bool proves_with_checkpoints() const override { return true; }
};

}  // namespace posdb::dense
