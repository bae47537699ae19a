#pragma once

#include "tools/cli/commands/answers.h"

namespace posdb::cli {

inline constexpr Parameter kLine = flag("--line", "Add a line of best play, for the side to move");

/// Prints a solver's answers. The time limit is for each position.
class Answerer {
 public:
  Answerer(const Arguments& arguments, Solver& solver)
      : arguments_(arguments),
        style_(read_style(arguments)),
        notation_(solver.game()),
        solver_(solver) {}

  void answer(ParsedPosition asked);
  /// These two go on after a position that fails, and return the exit status.
  int answer_each(LineReader in);
  int answer_each(const std::vector<std::string>& words);

  /// Whether a search has been stopped.
  bool was_stopped() const { return was_stopped_; }

 private:
  /// Returns whether there was no error, which it reports.
  bool answer_or_refuse(std::string_view input,
                        const std::function<std::optional<ParsedPosition>()>& read,
                        const std::function<std::string()>& where);
  Answer find(const ParsedPosition& asked);
  Answer find_for_mover(const ParsedPosition& asked);
  void add_other_side(const Position& position, Answer& found);
  std::string so_far(const Position& position);

  const Arguments& arguments_;
  AnswerStyle style_;
  Notation notation_;
  IllegalNotes notes_{arguments_, notation_};
  Solver& solver_;
  bool was_stopped_ = false;
};

}  // namespace posdb::cli
