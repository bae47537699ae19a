#include "formats/notation/game_name.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/graph/graph_name.h"
#include "formats/notation/lines_file.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::string_view kTicTacToe = "tictactoe";

void set_board(GameSpec& spec, Board board) {
  spec.board = board;
  spec.names = board.names();
}

void read_board_and_run(GameSpec& spec, std::string_view argument) {
  const auto parts = split(argument, ',');
  if (parts.size() != 3)
    throw InputError("give the width, the height and the length of a line, as in mnk:4,4,3");
  set_board(spec, {parse_size(parts[0], "the width", 1, kMaxBoardSide),
                   parse_size(parts[1], "the height", 1, kMaxBoardSide)});
  spec.groups = spec.board.runs(parse_size(parts[2], "the length of a line", 1, kMaxBoardSide));
}

void set_graph(GameSpec& spec, NamedGraph named) {
  spec.board = named.board;
  spec.names = std::move(named.names);
  if (named.graph.size() <= kMaxSites) spec.groups = named.graph.edges();  // Or it is refused.
}

void read_heaps(GameSpec& spec, std::string_view argument) {
  for (const std::string_view heap : split(argument, ',')) {
    spec.names.push_back(std::to_string(spec.heaps.size() + 1));
    spec.heaps.push_back(parse_size(heap, "heap " + spec.names.back(), 0, kMaxHeap));
  }
}

void read_argument(GameSpec& spec, Argument kind, std::string_view argument,
                   const GameOptions& options) {
  switch (kind) {
    case Argument::Board:
      return set_board(spec, parse_board(argument, kMaxBoardSide));
    case Argument::BoardAndRun:
      return read_board_and_run(spec, argument);
    case Argument::LinesFile: {
      if (argument.empty()) throw InputError("name a file of winning lines, as in lines:sim.txt");
      LineReader in = LineReader::from_file(std::string(argument));
      return read_winning_lines(in, spec, options.warn);
    }
    case Argument::Graph:
      return set_graph(spec, parse_graph(argument, options.graph_format, options.warn));
    case Argument::Heaps:
      return read_heaps(spec, argument);
  }
}

}  // namespace

bool looks_like_game(std::string_view text, const Registry& registry) {
  const std::string rules = split_name(text).first;
  return rules == kTicTacToe || std::ranges::count(registry.families(), rules, &Family::rules) > 0;
}

GamePtr parse_game(std::string_view name, const GameOptions& options) {
  const auto [rules, argument] = split_name(to_lower(name) == kTicTacToe ? "mnk:3,3,3" : name);
  if (rules == kTicTacToe)
    throw InputError("tictactoe takes no size; for other boards use mnk:W,H,K");
  const Family& kind = options.registry->family(rules);
  GameSpec spec;
  spec.name = name;
  spec.rules = rules;
  spec.misere = options.misere;
  try {
    read_argument(spec, kind.argument, argument, options);
    return options.registry->make(spec);
  } catch (const InputError& error) {
    throw InputError(fmt::format("game {}: {}", quote(name), error.what()));
  }
}

std::string title(const GameSpec& spec) { return spec.name + (spec.misere ? ", misère" : ""); }

}  // namespace posdb
