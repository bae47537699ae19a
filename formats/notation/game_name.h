#pragma once

#include <string_view>

#include "formats/graph/graph_file.h"
#include "generator/families/registry.h"

namespace posdb {

struct GameOptions {
  bool misere = false;
  GraphFormat graph_format = GraphFormat::Auto;
  Warn warn = [](const std::string& /*warning*/) {};
  const Registry* registry = &built_in_games();
  /// Hears what each graph file was read as.
  Warn note = [](const std::string& /*origin*/) {};
  /// Hears the path of each file that the name leads to, before it is opened.
  std::function<void(const std::string&)> reading = [](const std::string& /*path*/) {};
};

/// Whether `text` starts as a game's name does, right or wrong, and so is not a table's path.
bool looks_like_game(std::string_view text, const Registry& registry);

/// Reads a name such as hex:5x4 or col:petersen, and any file that it names; or the text of a rule
/// file. Throws InputError.
GamePtr parse_game(std::string_view name, const GameOptions& options = {});

/// A spec that still lacks its board, and `board_family`. Throws InputError.
GameSpec rule_file_on_any_board(std::string_view path, const GameOptions& options);

/// `parse_graph`, with the options' format and listeners.
NamedGraph parse_graph(std::string_view name, const GameOptions& options);

/// The game's name, with ", misère" if it is.
std::string title(const GameSpec& spec);

}  // namespace posdb
