#include "generator/families/families.h"

#include <fmt/format.h>

namespace posdb {

// The families that are rule files. Their names give the board, so the rules give only its kind.

GamePtr make_user_game(const GameSpec& spec) { return make_game_by_rules(spec, spec.definition); }

GamePtr make_connect_four(const GameSpec& spec) {
  return make_game_by_rules(spec, R"(
    about = "A stone falls to the lowest empty cell of its column. The goal is four in a row"
    board = "grid"
    gravity = true
    left.wins = { line = "XXXX" }
    right.wins = { line = "OOOO" })");
}

GamePtr make_y(const GameSpec& spec) {
  return make_game_by_rules(spec, R"(
    about = "The goal is a chain that touches all three sides"
    board = "triangle"
    stuck = "loses"
    left.wins = { chain = "X", joins = ["top", "left", "right"] }
    right.wins = { chain = "O", joins = ["top", "left", "right"] })");
}

GamePtr make_maker_breaker(const GameSpec& spec) {
  return make_game_by_rules(spec, R"(
    about = "The goal of X is a line, and that of O a full board without one"
    board = "lines"
    full = "right"
    left.wins = { holds = "X" })");
}

GamePtr make_notakto(const GameSpec& spec) {
  return make_game_by_rules(spec, R"(
    about = "Both play X, and try not to complete a line"
    board = "lines"
    states = "X"
    stuck = "loses"
    last_mover_loses = { holds = "X" })");
}

GamePtr make_nogo(const GameSpec& spec) {
  return make_game_by_rules(spec, R"(
    about = "Every group of either colour must keep an empty neighbour"
    board = "graph"
    illegal = [{ surrounded = "X" }, { surrounded = "O" }])");
}

GamePtr make_domineering(const GameSpec& spec) {
  return make_game_by_rules(spec, R"(
    about = "Left fills two cells of a column that touch, and Right two of a row"
    board = "grid"
    states = "X"
    left.places = "X/X"
    right.places = "XX")");
}

GamePtr make_cram(const GameSpec& spec) {
  return make_game_by_rules(spec, R"(
    about = "Either player fills two cells that touch"
    board = "grid"
    states = "X"
    places = { pair = "XX" })");
}

GamePtr make_arc_kayles(const GameSpec& spec) {
  return make_game_by_rules(spec, R"(
    about = "Either player fills both ends of an edge"
    board = "graph"
    states = "X"
    places = { holds = "X" })");
}

GamePtr make_graph_colouring(const GameSpec& spec) {
  std::string letters;
  std::string moves;
  std::string clashes;
  for (char colour = 'A'; colour < 'A' + spec.colours; ++colour) {
    letters += colour;
    moves += fmt::format(R"("{}", )", colour);
    clashes += fmt::format(R"({{ holds = "{}" }}, )", colour);
  }
  return make_game_by_rules(spec, fmt::format(R"(
    about = "Both colour properly. Left's goal is to colour every vertex, and Right's a vertex with no colour left"
    board = "graph"
    states = "{0}"
    places = [{1}]
    illegal = [{2}]
    full = "left"
    right.wins = {{ sees = "{0}" }})",
                                              letters, moves, clashes));
}

}  // namespace posdb
