#pragma once

#include "solver/job/engine.h"

namespace posdb::diagram {

/// Solves a game on a decision diagram, which reads a position site by site. Positions whose first
/// sites leave the same game to be played on the rest share a node, and are solved once. A job
/// solves, writes the levels from the root down, and counts the classes from what it wrote.
class DiagramEngine final : public Engine {
 public:
  std::string_view name() const override { return "diagram"; }
  std::optional<std::string> objection(const Game& game, const JobOptions& options) const override;
  Bytes identity(const Game& game, const JobOptions& options) const override;
  Forecast forecast(const Game& game, const Header& header, const JobOptions& options,
                    const JobControl& control) const override;
  void solve(Job& job) const override;
  /// Checks that every result is what its ending, or else its best option, gives. As play always
  /// ends, that makes every result true.
  void prove(const ProofJob& job) const override;
  bool proves_with_checkpoints() const override { return true; }
};

}  // namespace posdb::diagram
