#pragma once

#include <map>

#include "tools/judge/referee.h"

namespace posdb::judge {

/// One measure, over many answers.
class Statistics {
 public:
  void add(double value) {
    values_.push_back(static_cast<float>(value));
    sum_ += value;
    worst_ = std::max(worst_, value);
  }

  bool empty() const { return values_.empty(); }
  double mean() const { return sum_ / static_cast<double>(values_.size()); }
  double median() const;
  double worst() const { return worst_; }

 private:
  std::vector<float> values_;
  double sum_ = 0;
  double worst_ = 0;
};

/// A solver's assessments on some group of questions.
struct Tally {
  void add(const Question& question, const Assessment& assessment);
  /// The result that is right most often, and how often.
  std::pair<Result, std::uint64_t> best_constant() const;
  std::optional<double> nodes_a_second() const;

  std::uint64_t positions = 0;
  std::array<std::uint64_t, 3> results{};  ///< The true ones, from losses to wins.
  std::array<std::uint64_t, kVerdictNames.size()> verdicts{};
  std::array<std::uint64_t, kFaultCount> faults{};
  std::uint64_t moves = 0;   ///< The answers that had one.
  std::uint64_t depths = 0;  ///< Those whose depth or score was checked.
  std::uint64_t unchecked = 0;
  std::uint64_t unchecked_moves = 0;  ///< Some of those.
  // The bad moves that a random mover could expect: in all, and where this solver moved.
  double random_bad_moves = 0;
  double random_bad_moves_where_moved = 0;
  Statistics seconds;
  Statistics processor_seconds;
  Statistics peak_bytes;
  Statistics nodes;
  // Of the answers that have both.
  double timed_nodes = 0;
  double seconds_of_nodes = 0;
};

/// All of one solver's assessments.
struct Scorecard {
  struct Failure {
    std::pair<int, std::string> position;  ///< With its stone count.
    Side mover;
    NoAnswer what;
  };

  void add(const Notation& notation, const Question& question, const Assessment& assessment);
  bool perfect() const { return failures.empty() && total.unchecked == 0 && unreadable_lines == 0; }

  std::string solver;
  std::optional<double> start_up;
  std::uint64_t unreadable_lines = 0;
  bool only_signs = false;  ///< Whether it gave scores that were taken for their signs alone.
  Tally total;
  std::map<int, Tally> by_stones;
  std::map<suite::Stage, Tally> by_stage;
  std::map<suite::Difficulty, Tally> by_difficulty;
  std::vector<double> seconds_when_right;
  std::vector<Failure> failures;  ///< The few with the fewest stones.
};

}  // namespace posdb::judge
