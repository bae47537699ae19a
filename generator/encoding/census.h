#pragma once

#include <array>
#include <vector>

#include "generator/encoding/count.h"
#include "generator/encoding/outcome.h"

namespace posdb {

/// How many positions have each class, by stone count. Symmetric positions count separately.
struct Census {
  using Tier = std::array<Count, kOutcomeCount>;

  std::vector<Tier> tiers;

  Count total(Outcome outcome) const {
    Count sum;
    for (const Tier& tier : tiers) sum += tier[index(outcome)];
    return sum;
  }

  Count legal() const {
    Count sum;
    for (const Outcome outcome : kClasses) sum += total(outcome);
    return sum;
  }

  bool operator==(const Census&) const = default;
};

}  // namespace posdb
