// The built-in families of games. All but Nim are rule files. A game's name gives its board, so the
// rules give only the kind of board.

#include <fmt/format.h>

#include "generator/compiler/compile.h"
#include "generator/families/moving_families.h"
#include "generator/families/nim.h"
#include "generator/families/registry.h"

namespace posdb {
namespace {

constexpr std::string_view kHex = R"(
    about = "X joins top and bottom, O joins left and right"
    board = "hex"
    stuck = "loses"
    left.wins = { chain = "X", joins = ["top", "bottom"] }
    right.wins = { chain = "O", joins = ["left", "right"] })";

constexpr std::string_view kLines = R"(
    board = "lines"
    left.wins = { holds = "X" }
    right.wins = { holds = "O" })";

constexpr std::string_view kCol = R"(
    board = "graph"
    illegal = [{ holds = "X" }, { holds = "O" }])";

constexpr std::string_view kSnort = R"(
    board = "graph"
    illegal = { pair = "XO" })";

constexpr std::string_view kNodeKayles = R"(
    board = "graph"
    states = "X"
    illegal = { holds = "X" })";

constexpr std::string_view kConnectFour = R"(
    about = "A stone falls to the lowest empty cell of its column. The goal is four in a row"
    board = "grid"
    gravity = true
    left.wins = { line = "XXXX" }
    right.wins = { line = "OOOO" })";

constexpr std::string_view kY = R"(
    about = "The goal is a chain that touches all three sides"
    board = "triangle"
    stuck = "loses"
    left.wins = { chain = "X", joins = ["top", "left", "right"] }
    right.wins = { chain = "O", joins = ["top", "left", "right"] })";

constexpr std::string_view kMakerBreaker = R"(
    about = "The goal of X is a line, and that of O a full board without one"
    board = "lines"
    full = "right"
    left.wins = { holds = "X" })";

constexpr std::string_view kNotakto = R"(
    about = "Both play X, and try not to complete a line"
    board = "lines"
    states = "X"
    stuck = "loses"
    last_mover_loses = { holds = "X" })";

constexpr std::string_view kNoGo = R"(
    about = "Every group of either colour must keep an empty neighbour"
    board = "graph"
    illegal = [{ surrounded = "X" }, { surrounded = "O" }])";

constexpr std::string_view kDomineering = R"(
    about = "Left fills two cells of a column that touch, and Right two of a row"
    board = "grid"
    states = "X"
    left.places = "X/X"
    right.places = "XX")";

constexpr std::string_view kCram = R"(
    about = "Either player fills two cells that touch"
    board = "grid"
    states = "X"
    places = { pair = "XX" })";

constexpr std::string_view kArcKayles = R"(
    about = "Either player fills both ends of an edge"
    board = "graph"
    states = "X"
    places = { holds = "X" })";

Game make_graph_colouring(const GameSpec& spec, Origin /*origin*/) {
  std::string letters;
  std::string moves;
  std::string clashes;
  for (char colour = 'A'; colour < 'A' + spec.colours; ++colour) {
    letters += colour;
    moves += fmt::format(R"("{}", )", colour);
    clashes += fmt::format(R"({{ holds = "{}" }}, )", colour);
  }
  const std::string rules = fmt::format(R"(
    about = "Both colour properly. Left's goal is to colour every vertex, and Right's a vertex with no colour left"
    board = "graph"
    states = "{0}"
    places = [{1}]
    illegal = [{2}]
    full = "left"
    right.wins = {{ sees = "{0}" }})",
                                        letters, moves, clashes);
  return compiler::compile(spec, rules, Origin::BuiltIn);
}

Game make_user_game(const GameSpec& spec, Origin origin) {
  return compiler::compile(spec, spec.definition, origin);
}

}  // namespace

Family family_of_rules(std::string_view name, Argument argument, std::string_view rules) {
  return {name, argument, [rules](const GameSpec& spec, Origin /*origin*/) {
            return compiler::compile(spec, rules, Origin::BuiltIn);
          }};
}

const Registry& built_in_games() {
  static const Registry kGames({
      family_of_rules("hex", Argument::Board, kHex),
      family_of_rules("mnk", Argument::BoardAndRun, kLines),
      family_of_rules("lines", Argument::LinesFile, kLines),
      family_of_rules("col", Argument::Graph, kCol),
      family_of_rules("snort", Argument::Graph, kSnort),
      family_of_rules("nodekayles", Argument::Graph, kNodeKayles),
      {"nim", Argument::Heaps,
       [](const GameSpec& spec, Origin /*origin*/) { return make_nim(spec); }},
      family_of_rules("connect4", Argument::Board, kConnectFour),
      family_of_rules("y", Argument::Triangle, kY),
      family_of_rules("makerbreaker", Argument::RunOrLinesFile, kMakerBreaker),
      family_of_rules("notakto", Argument::BoardAndRun, kNotakto),
      family_of_rules("nogo", Argument::Graph, kNoGo),
      family_of_rules("domineering", Argument::Board, kDomineering),
      family_of_rules("cram", Argument::Board, kCram),
      family_of_rules("arckayles", Argument::Graph, kArcKayles),
      {"colouring", Argument::ColoursAndGraph, make_graph_colouring},
      {"clobber", Argument::Board, make_clobber},
      {"konane", Argument::Board, make_konane},
      {"toads", Argument::Row, make_toads},
      {"breakthrough", Argument::Board, make_breakthrough},
      {"amazons", Argument::Board, make_amazons},
      {"quixo", Argument::Board, make_quixo},
      {"morris", Argument::Variant, make_user_game, morris_rules},
      {"rules", Argument::RulesFile, make_user_game},
  });
  return kGames;
}

}  // namespace posdb
