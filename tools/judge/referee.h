#pragma once

#include "formats/notation/claim.h"
#include "formats/table/table_reader.h"
#include "solver/search/searcher.h"
#include "tools/judge/fault.h"
#include "tools/judge/question.h"
#include "tools/judge/usage.h"

namespace posdb::judge {

/// UncheckedMove is for an answer with no fault, but with a move that the search could not judge.
enum class Verdict : std::uint8_t { Right, Wrong, Unknown, TimedOut, Failed, UncheckedMove };
inline constexpr std::array<std::string_view, 6> kVerdictNames = {
    "right", "wrong", "unknown", "timed_out", "failed", "unchecked_move"};

/// How one question was answered.
struct Assessment {
  Claim claim;
  std::vector<NoAnswer> faults;  ///< At most one of each kind.
  bool moved = false;            ///< Whether it gave a move that could be checked.
  bool unchecked_move = false;   ///< Whether it gave one that could not.
  bool unchecked = false;        ///< Whether it gave a depth or a class that could not.
  std::optional<Usage> usage;

  Verdict verdict() const;
  /// As measured, or else as claimed.
  std::optional<double> seconds() const { return usage ? usage->seconds : claim.seconds; }
};

/// Checks all that a claim says.
class Referee {
 public:
  /// Without a table, a move that the question does not vouch for is searched, for up to `seconds`.
  /// The arguments must outlive it.
  Referee(const Notation& notation, const TableReader* table, double seconds, MemoryBudget& budget,
          const JobControl& control)
      : notation_(notation), table_(table), seconds_(seconds), budget_(budget), control_(control) {}

  /// Throws NoAnswer if the claim is nonsense.
  Assessment assess(const Question& question, const Claim& claim);
  /// Nothing if the position is illegal, or the game cannot be searched.
  std::optional<suite::Difficulty> grade(const Question& question) const;

 private:
  void check_turn(const Question& question, const TurnClaim& turn, Assessment& assessment);
  void check_line(Question question, const std::vector<std::string>& line, Assessment& assessment);
  Move check_move(const Question& question, const std::string& text, Assessment& assessment);
  std::optional<Result> result_of(const Question& question, const Move& move);

  const Notation& notation_;
  const TableReader* table_;
  double seconds_;
  MemoryBudget& budget_;
  const JobControl& control_;
  std::optional<search::Searcher> searcher_;
};

}  // namespace posdb::judge
