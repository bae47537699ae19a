#pragma once

#include "formats/notation/claim.h"
#include "tools/judge/fault.h"
#include "tools/judge/truth.h"
#include "tools/judge/usage.h"

namespace posdb::judge {

/// Unchecked is for an answer with no fault, but with a part that the search could not judge.
enum class Verdict : std::uint8_t { Right, Wrong, Unknown, TimedOut, Failed, Unchecked };
inline constexpr std::array<std::string_view, 6> kVerdictNames = {
    "right", "wrong", "unknown", "timed_out", "failed", "unchecked_move"};

/// How one question was answered.
struct Assessment {
  Claim claim;
  std::vector<NoAnswer> faults;  ///< At most one of each kind.
  bool moved = false;            ///< Whether it gave a move that could be checked.
  bool unchecked_move = false;   ///< Whether it gave one that could not.
  bool gave_depth = false;       ///< Whether it gave a depth or a score that could be checked.
  bool unchecked = false;  ///< Whether it gave a result, class, depth or score that could not.
  std::optional<Usage> usage;

  Verdict verdict() const;
  /// As measured, or else as claimed.
  std::optional<double> seconds() const { return usage ? usage->seconds : claim.seconds; }
};

/// Checks all that a claim says.
class Referee {
 public:
  /// The arguments must outlive it.
  Referee(const Notation& notation, const Truth& truth, const JobControl& control)
      : notation_(notation), truth_(truth), control_(control) {}

  /// It leaves out bare scores, but for their sign. Throws NoAnswer if the claim is nonsense.
  Assessment assess(const Question& question, const Claim& claim) const;
  /// Adds those, once they are known to be more than signs.
  void check_bare_scores(const Question& question, Assessment& assessment) const;
  /// Nothing if the position is illegal, or the game cannot be searched.
  std::optional<suite::Difficulty> grade(const Question& question) const;

 private:
  void check_class(const Question& question, Outcome said, Assessment& assessment) const;
  void check_turn(const Question& question, const TurnClaim& turn, Assessment& assessment) const;
  void check_scores(const Question& question, const TurnClaim& turn, Assessment& assessment) const;
  void check_line(Question question, const std::vector<std::string>& line,
                  Assessment& assessment) const;
  Move check_move(const Question& question, const std::string& text, Assessment& assessment) const;
  Move read_move(const Question& question, const std::string& text) const;
  Question after_move(const Question& question, const Move& move) const;
  // These note in the assessment whether they found it. A draw has a score, and no depth.
  std::optional<int> true_depth(const Question& question, Assessment& assessment) const;
  std::optional<int> true_score(const Question& question, Assessment& assessment) const;

  const Notation& notation_;
  const Truth& truth_;
  const JobControl& control_;
};

}  // namespace posdb::judge
