#pragma once

#include <array>

#include "tools/suite/example_filter.h"
#include "tools/suite/round.h"
#include "tools/suite/selection.h"

namespace posdb::suite {

/// Goes through candidates on all threads, and passes on the first that match, in their order.
/// Neither the threads nor the size of a round change what it picks.
class Picker {
 public:
  /// Gets the examples that one round has picked.
  using Emit = std::function<void(std::span<const Example>)>;
  using ByResult = std::array<std::uint64_t, 3>;

  struct Tally {
    std::uint64_t tries = 0;
    std::uint64_t found = 0;
    ByResult by_result{};
    std::uint64_t unproved = 0;  ///< Those that passed the limit on nodes, and were left out.
    bool gave_up = false;

    bool has_too_many_unproved() const { return unproved >= 20 + 10 * found; }
  };

  struct Quota {
    std::uint64_t total = UINT64_MAX;
    ByResult most = {UINT64_MAX, UINT64_MAX, UINT64_MAX};
    /// It may stop once it has these, though it counts on to the end of the round.
    std::optional<ByResult> enough;
    /// It gives up after so many tries, and a hundred more for each match; by default, never.
    /// With patience, it also does after twenty unproved positions, and ten more for each match.
    std::optional<std::uint64_t> patience;
  };

  /// A round takes about `room` bytes. `scattered` says that the table is too large to stay
  /// decoded, and will be asked all over. `log`, if there is one, keeps the rounds of `pick`.
  Picker(const ExampleFilter& filter, std::size_t room, bool scattered, ResultLog* log);

  Tally pick(Candidates candidates, const Quota& quota, const Emit& emit) const;
  /// All that match, of numbered candidates. No thread waits for a round to end.
  Tally list(Candidates candidates, const Prepare& prepare) const;

 private:
  /// Moves on by `count` candidates; or by as many as an earlier run did.
  Round next_round(Candidates& candidates, std::uint64_t count, Results results) const;
  /// Those of a round's examples that the quota has room for.
  static std::vector<Example> admit(std::vector<Example> examples, Candidates& candidates,
                                    const Quota& quota, Tally& tally);
  Round find_matches(const Candidates& candidates, std::uint64_t count, Results results) const;

  const ExampleFilter& filter_;
  std::size_t room_;
  std::uint64_t safe_round_;  ///< So many candidates fit, whatever they are.
  bool scattered_;
  ResultLog* log_;
};

}  // namespace posdb::suite
