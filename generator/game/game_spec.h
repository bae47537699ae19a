#pragma once

#include <string>
#include <vector>

#include "generator/encoding/board.h"

namespace posdb {

/// Everything that defines a game, as plain data. A table file carries it whole.
struct GameSpec {
  std::string name;   ///< As the user wrote it: "col:grid:3x3".
  std::string rules;  ///< The family: "col".
  bool misere = false;
  Board board;                           ///< 0x0 unless the sites stand in rows.
  std::vector<std::string> names;        ///< One for each site.
  std::vector<std::vector<int>> groups;  ///< The winning lines, or the graph's edges.
  std::vector<int> heaps;
  int colours = 0;
  std::string definition;  ///< The text of a rule file.
  /// If that is played on another board than its own: the kind, such as "hex", "lines" or "graph".
  std::string board_family;

  /// Whether the two differ in nothing but how they are written.
  bool same_game(const GameSpec& other) const {
    return rules == other.rules && misere == other.misere && board == other.board &&
           names == other.names && groups == other.groups && heaps == other.heaps &&
           colours == other.colours && definition == other.definition &&
           board_family == other.board_family;
  }
};

}  // namespace posdb
