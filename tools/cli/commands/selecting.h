#pragma once

#include "tools/cli/console/command.h"
#include "tools/suite/selection.h"

// What `export` and `judge` share.

namespace posdb::cli {

inline constexpr Parameter kSample =
    option("--sample", "N", "Take N positions, evenly and without repeats");
inline constexpr Parameter kSeed = option("--seed", "S", "Chooses the sample");
inline constexpr Parameter kPerTier = flag("--per-tier", "Take that many for each stone count");
inline constexpr Parameter kClass = option("--class", "N,P", "Only these classes");
inline constexpr Parameter kStones = option("--stones", "K|MIN-MAX", "Only these stone counts");
inline constexpr Parameter kReachable = flag(
    "--reachable", "Only positions of alternate play, with the side to move and its best moves");
inline constexpr Parameter kCritical =
    flag("--critical", "Only positions where some move throws the result away");
inline constexpr Parameter kUnfinished =
    flag("--unfinished", "Only positions where the side to move has a move");
inline constexpr Parameter kBalanced =
    flag("--balanced", "Take equally many of each result for the side to move");
inline constexpr Parameter kStage =
    option("--stage", "opening|middle|end", "Only this third of the longest game");
inline constexpr Parameter kDifficulty =
    option("--difficulty", "easy|medium|hard", "Only this grade, by the nodes that a search needs");
inline constexpr Parameter kMover = option(
    "--to-move", "left|right|auto", "The side to move; by default, Right if Left has more stones");
inline constexpr Parameter kTries = option(
    "--tries", "N", "Give up after N tries, and 100 more for each match; by default, a million");
inline constexpr Parameter kMaxRows =
    option("--max-rows", "N", "Refuse to take more; by default, a billion");

suite::Selection read_selection(const Arguments& arguments);

}  // namespace posdb::cli
