#pragma once

#include "formats/report/answer.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"

// What `query` and `solve` share.

namespace posdb::cli {

inline constexpr Parameter kMoves = flag("--moves", "Add each side's result and best moves");
inline constexpr Parameter kToMove =
    option("--to-move", "left|right|auto",
           "Add win, draw or loss for that side; auto is whose turn it is if Left began");

inline AnswerStyle read_style(const Arguments& arguments) {
  return {.json = arguments.has(kJson),
          .moves = arguments.has(kMoves),
          .to_move = arguments.parsed(kToMove, parse_to_move)};
}

/// Tells why positions are illegal, but for only so many as a person might have pasted.
class IllegalNotes {
 public:
  IllegalNotes(const Arguments& arguments, const Notation& notation)
      : notation_(notation), is_quiet_(arguments.has(kQuiet)) {}

  void operator()(const Position& position) {
    if (is_quiet_) return;
    if (++count_ <= kMost) tell_why_illegal(notation_, position);
    if (count_ == kMost + 1) tell("more positions are illegal; --json gives the reason for each");
  }

 private:
  static constexpr std::size_t kMost = 20;

  const Notation& notation_;
  bool is_quiet_;
  std::size_t count_ = 0;
};

}  // namespace posdb::cli
