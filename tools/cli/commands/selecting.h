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
inline constexpr Parameter kResults =
    option("--result", "win|draw|loss", "Only this result for the side to move");
inline constexpr Parameter kDepths =
    option("--depth", "N|MIN-MAX", "Only wins and losses with so many moves to the end");
inline constexpr Parameter kOnlyMove =
    flag("--only-move", "Only positions where just one move keeps the result");
inline constexpr Parameter kDistinct =
    flag("--distinct", "Only one of each set of symmetric positions");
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
inline constexpr Parameter kTries = option("--tries", "N",
                                           "Give up after N tries, and 100 more for each match; by "
                                           "default, a million, or without a table 10,000");
inline constexpr Parameter kMaxRows =
    option("--max-rows", "N", "Refuse to take more; by default, a billion");

inline constexpr Parameter kPlayouts =
    flag("--playouts", "Draw the sample from games of random play, and add their moves");
inline constexpr Parameter kMaxNodes =
    option("--max-nodes", "N", "Leave out a position whose search needs more");
inline constexpr Parameter kLabelBy =
    option("--engine", "auto|table|search", "For a game; by default, a table if it is small");

suite::Selection read_selection(const Arguments& arguments);

/// A table, a book or a game, with what keeps it alive.
struct OpenSource {
  GamePtr game;
  std::unique_ptr<const TableReader> file;  ///< Null for a game that is searched.

  suite::Source source() const { return file ? suite::Source(*file) : suite::Source(*game); }
};

/// Opens what an operand names. A small game is solved into a table in memory.
OpenSource open_source(const Arguments& arguments, const Parameter& name, bool with_depth);

}  // namespace posdb::cli
