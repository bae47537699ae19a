#pragma once

#include <map>

#include "formats/notation/claim.h"
#include "formats/report/example.h"
#include "formats/text/json.h"
#include "tools/judge/child_process.h"

namespace posdb::judge {

/// Another solver's marks, by stone count.
class Scorecard {
 public:
  explicit Scorecard(const Notation& notation) : notation_(notation) {}

  /// The example has its options. Throws NoAnswer, marking nothing, if the claim is nonsense.
  void mark(const Example& example, const Claim& claim);
  void mark(const Example& example, const NoAnswer& failure);

  /// For a line of a file that has no position of the table.
  void mark_unreadable() { ++unreadable_; }

  std::uint64_t positions() const { return total_.positions; }
  bool perfect() const { return failures_.empty() && unreadable_ == 0; }

  std::string text() const;
  Json json() const;

 private:
  static constexpr std::size_t kFaults = 5;

  struct Marks {
    std::uint64_t positions = 0;
    std::array<std::uint64_t, kFaults> faults{};
    double random_bad_moves = 0;  ///< How many a random mover could expect.
    std::uint64_t timed = 0;
    double seconds = 0;
    double longest = 0;

    std::string row(std::string_view label) const;
    Json added_to(Json out) const;
  };

  struct Failure {
    std::pair<int, std::string> position;  ///< With its stone count.
    Side mover;
    NoAnswer what;
  };

  void record(const Example& example, const std::vector<NoAnswer>& faults,
              std::optional<double> seconds);

  const Notation& notation_;
  Marks total_;
  std::uint64_t unreadable_ = 0;
  std::map<int, Marks> by_stones_;
  std::vector<Failure> failures_;  ///< The few with the fewest stones.
};

}  // namespace posdb::judge
