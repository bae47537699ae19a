// posdb with two more games, which nothing else in the tree knows of. See test_toy_games.py.

#include "tools/cli/program.h"

namespace {

constexpr std::string_view kTopRow = R"(
    about = "Who holds the first cell and any other of the top row wins"
    board = "grid"
    left.wins = { all = [{ holds = "X", sets = ["a1"] }, ["?#/*X", "?#/.X"]] }
    right.wins = { all = [{ holds = "O", sets = ["a1"] }, ["?#/*O", "?#/.O"]] })";

constexpr std::string_view kAloof = R"(
    about = "Node Kayles in two colours"
    board = "graph"
    illegal = { pair = "**" })";

}  // namespace

int main(int argc, char** argv) {
  posdb::Registry games = posdb::built_in_games();
  games.add(posdb::family_of_rules("toprow", posdb::Argument::Board, kTopRow));
  games.add(posdb::family_of_rules("aloof", posdb::Argument::Graph, kAloof));
  return posdb::cli::run_program(games, argc, argv);
}
