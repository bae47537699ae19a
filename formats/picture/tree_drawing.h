#pragma once

#include <string>

#include "formats/picture/svg.h"
#include "generator/game/game_tree.h"
#include "generator/game/oracle.h"

namespace posdb {

/// What stands under each node of a tree.
enum class TreeLabel : std::uint8_t { Class, Value, Score };

/// "class", "value" or "score". Throws InputError.
TreeLabel parse_tree_label(std::string_view text);

/// All that the picture of a tree shows, whether of a game or of an expression.
struct TreeDrawing {
  struct Branch {
    Side mover;
    std::string name;
    int copies;  ///< The moves that it stands for.
    std::size_t node;
  };
  struct Node {
    std::vector<std::string> text;  ///< Its position, in lines.
    std::optional<Svg> picture;     ///< In place of the text, where there can be one.
    Outcome outcome = Outcome::Illegal;
    bool has_class = true;  ///< If not, `outcome` tells only what the move to here gives.
    std::string value;
    int level = 0;
    bool cut_short = false;
    bool repeats = false;
    std::vector<Branch> branches;
  };

  std::string subject;
  std::optional<Side> first;  ///< As in TreeOptions.
  TreeLabel label = TreeLabel::Class;
  std::array<std::string, 2> players = {"Left", "Right"};
  Point picture_size;
  std::vector<Node> nodes;  ///< The root first, and level by level.
};

/// With the classes that `oracle` gives, and no values.
TreeDrawing drawing_of(const Oracle& oracle, const GameTree& tree);

}  // namespace posdb
