#pragma once

#include "solver/job/engine.h"

namespace posdb::book {

/// Makes opening books, by a search of each position.
class SearchEngine final : public Engine {
 public:
  std::string_view name() const override { return "search"; }
  std::optional<std::string> objection(const Game& game, const JobOptions& options) const override;
  Forecast forecast(const Game& game, const Header& header, const JobOptions& options,
                    const JobControl& control) const override;
  void solve(Job& job) const override;
  void prove(const ProofJob& job) const override;
  bool proves_with_checkpoints() const override { return true; }
};

}  // namespace posdb::book
