#pragma once

#include "formats/report/answer.h"
#include "tools/cli/commands/sources.h"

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

}  // namespace posdb::cli
