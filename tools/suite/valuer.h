#pragma once

#include <map>

#include "formats/report/example.h"
#include "solver/value/calculator.h"

namespace posdb::suite {

/// Gives examples their values. It remembers what it finds, so it is not thread-safe.
class Valuer {
 public:
  /// The game has values. `control` must outlive it.
  Valuer(const Game& game, std::size_t memory, const JobControl& control)
      : game_(game.shared_from_this()), calculator_(memory, control) {}

  std::vector<Example> with_values(std::span<const Example> examples);

 private:
  GamePtr game_;
  value::Calculator calculator_;
  std::map<ValueId, std::shared_ptr<const Valuation>> known_;
};

}  // namespace posdb::suite
