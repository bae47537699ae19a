#include "formats/notation/game_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "formats/graph/graph_name.h"
#include "formats/notation/game_json.h"
#include "formats/notation/lines_file.h"
#include "formats/text/fields.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "generator/rule_file/rule_file.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::string_view kTicTacToe = "tictactoe";

bool is_rule_text(std::string_view text) {
  return text.find('\n') != std::string_view::npos && text.find('=') != std::string_view::npos;
}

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

LineReader open_named_file(std::string_view path, const GameOptions& options) {
  options.reading(std::string(path));
  return LineReader::from_file(std::string(path));
}

void read_lines_file(GameSpec& spec, std::string_view path, const GameOptions& options) {
  if (path.empty()) throw InputError("name a file of winning lines, as in lines:sim.txt");
  LineReader in = open_named_file(path, options);
  read_winning_lines(in, spec, options.warn);
}

void read_triangle(GameSpec& spec, std::string_view argument) {
  const int side = parse_size(argument, "the side", 1, kMaxBoardSide);
  set_board(spec, {side, side, Board::Shape::Triangle});
}

void read_colours_and_graph(GameSpec& spec, std::string_view argument, const GameOptions& options) {
  const std::size_t colon = argument.find(':');
  if (colon == std::string_view::npos)
    throw InputError("give the number of colours and a graph, as in colouring:3:petersen");
  spec.colours =
      parse_size(argument.substr(0, colon), "the number of colours", 1, rule_file::kMaxColours);
  set_graph(spec, parse_graph(argument.substr(colon + 1), options));
}

/// A file that the rules name is beside them, or else in the current folder.
void read_board_of_rules(GameSpec& spec, const std::string& board,
                         const std::filesystem::path& folder, const GameOptions& options) {
  const auto located = [&](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(folder / path, ignored) ? (folder / path).string()
                                                                    : path;
  };
  const std::string family = board.substr(0, board.find(':'));
  const std::string size = board.substr(std::min(board.size(), family.size() + 1));
  if (family == "triangle") return read_triangle(spec, size);
  if (family == "hexagon") return set_board(spec, parse_hexagon(size));
  if (family == "grid") return set_board(spec, parse_grid(size, kMaxSites));
  if (rule_file::is_lattice(family)) return set_board(spec, parse_board(size, kMaxSites));
  if (family == "mnk") return read_board_and_run(spec, size);
  if (family == "lines") return read_lines_file(spec, located(size), options);
  set_graph(spec, parse_graph(located(board), options));
}

void read_definition(GameSpec& spec, std::string_view argument, const GameOptions& options) {
  if (argument.empty()) throw InputError("name a rule file, as in rules:connect4.toml");
  LineReader in = is_rule_text(argument) ? LineReader::from_text(std::string(argument), "the rules")
                                         : open_named_file(argument, options);
  for (std::optional<std::string_view> line;
       spec.definition.size() <= rule_file::kMaxRulesBytes && (line = in.next());)
    spec.definition += plain_text(*line) + "\n";
}

/// Where FILE@BOARD parts, if it is that. Either may have an @ of its own.
std::size_t place_of_at(std::string_view argument) {
  std::error_code ignored;
  if (is_rule_text(argument) || std::filesystem::exists(argument, ignored))
    return std::string_view::npos;
  for (std::size_t at = 0; at < argument.size(); ++at) {
    if (argument[at] == '@' && std::filesystem::exists(argument.substr(0, at), ignored)) return at;
  }
  return argument.rfind('@');
}

void read_rules_on_board(GameSpec& spec, std::string_view file, const std::string& board,
                         const GameOptions& options) {
  read_definition(spec, file, options);
  if (board.empty()) throw InputError("name a board after the @, as in rules:FILE@grid:4x4");
  read_board_of_rules(spec, board, "", options);
  const std::string family = board.substr(0, board.find(':'));
  spec.board_family = rule_file::is_graph(family) ? "graph" : family;
}

void read_rules(GameSpec& spec, std::string_view argument, const GameOptions& options) {
  if (const std::size_t at = place_of_at(argument); at != std::string_view::npos)
    return read_rules_on_board(spec, argument.substr(0, at), std::string(argument.substr(at + 1)),
                               options);
  read_definition(spec, argument, options);
  if (rule_file::take_own_lines(spec)) return;
  const bool is_text = is_rule_text(argument);
  const auto [board, line] = rule_file::board_named_in(spec.definition);
  try {
    read_board_of_rules(spec, board, is_text ? "" : std::filesystem::path(argument).parent_path(),
                        options);
  } catch (const Error& error) {
    throw InputError(fmt::format("line {}: board {}: {}", line, quote(board), error.what()));
  }
}

void read_argument(GameSpec& spec, const Family& family, std::string_view argument,
                   const GameOptions& options) {
  switch (family.argument) {
    case Argument::Board:
      return set_board(spec, parse_board(argument, kMaxBoardSide));
    case Argument::Row:
      return set_board(spec, {parse_size(argument, "the length", 1, kMaxSites), 1});
    case Argument::Triangle:
      return read_triangle(spec, argument);
    case Argument::BoardAndRun:
      return read_board_and_run(spec, argument);
    case Argument::LinesFile:
      return read_lines_file(spec, argument, options);
    case Argument::RunOrLinesFile:
      return argument.find_first_not_of("0123456789, ") == std::string_view::npos
                 ? read_board_and_run(spec, argument)
                 : read_lines_file(spec, argument, options);
    case Argument::Graph:
      return set_graph(spec, parse_graph(argument, options));
    case Argument::ColoursAndGraph:
      return read_colours_and_graph(spec, argument, options);
    case Argument::Heaps:
      return read_heaps(spec, argument);
    case Argument::RulesFile:
      return read_rules(spec, argument, options);
    case Argument::Variant:
      spec.definition = family.definition(trim(argument));
      rule_file::take_own_lines(spec);
  }
}

}  // namespace

bool looks_like_game(std::string_view text, const Registry& registry) {
  const std::string rules = split_name(text).first;
  return rules == kTicTacToe || std::ranges::count(registry.families(), rules, &Family::rules) > 0;
}

GamePtr parse_game(std::string_view name, const GameOptions& options) {
  if (is_rule_text(name) && !name.starts_with("rules:"))
    return parse_game("rules:" + std::string(name), options);
  const auto [rules, argument] = split_name(to_lower(name) == kTicTacToe ? "mnk:3,3,3" : name);
  if (rules == kTicTacToe)
    throw InputError("tictactoe takes no size; for other boards use mnk:W,H,K");
  if (rules == "json") {
    LineReader in = open_named_file(argument, options);
    GameSpec spec = read_game_json(in);
    spec.misere = options.misere;
    return options.registry->make(spec);
  }
  const Family& kind = options.registry->family(rules);
  GameSpec spec;
  spec.name = is_rule_text(name) ? "rules:(text)" : name;
  spec.rules = rules;
  spec.misere = options.misere;
  try {
    read_argument(spec, kind, argument, options);
    return options.registry->make(spec);
  } catch (const InputError& error) {
    throw InputError(fmt::format("game {}: {}", quote(spec.name), error.what()));
  }
}

GameSpec rule_file_on_any_board(std::string_view path, const GameOptions& options) {
  GameSpec spec{.name = "rules:" + std::string(path), .rules = "rules", .misere = options.misere};
  read_definition(spec, path, options);
  return spec;
}

NamedGraph parse_graph(std::string_view name, const GameOptions& options) {
  if (std::error_code ignored; std::filesystem::exists(name, ignored))
    options.reading(std::string(name));
  NamedGraph named = parse_graph(name, options.graph_format, options.warn);
  if (!named.origin.empty()) options.note(named.origin);
  return named;
}

std::string title(const GameSpec& spec) { return spec.name + (spec.misere ? ", misère" : ""); }

}  // namespace posdb
