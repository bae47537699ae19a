#pragma once

#include "solver/job/engine.h"

namespace posdb::frontier {

/// Solves a game of lines, in which a stone of one's own colour is never worse than one of the
/// other (or in misère play, never better). So for each set of occupied cells, it keeps only the
/// frontier between the colourings that win and those that do not.
class FrontierEngine final : public Engine {
 public:
  std::string_view name() const override { return "frontier"; }
  std::optional<std::string> objection(const Game& game, const JobOptions& options) const override;
  bool suits(const Game& game, const JobOptions& options) const override;
  std::optional<std::string> other_content(const TableReader& table,
                                           const JobOptions& options) const override;
  Forecast forecast(const Game& game, const Header& header, const JobOptions& options,
                    const JobControl& control) const override;
  void solve(Job& job) const override;
  /// Works out every tier again, and compares those that the table keeps.
  void prove(const ProofJob& job) const override;
  bool proves_with_checkpoints() const override { return false; }
  bool uses_ranks() const override { return true; }
};

}  // namespace posdb::frontier
