#include "generator/families/moving_families.h"

#include <fmt/format.h>

#include "generator/compiler/compile.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// The rules on a grid, with a start that has `letter(x, y)` on each cell.
template <class Letter>
Game on_grid(const GameSpec& spec, std::string_view rules, Letter letter) {
  std::string start;
  for (int cell = 0; cell < spec.board.cells(); ++cell)
    start += letter(spec.board.x(cell), spec.board.y(cell));
  return compiler::compile(spec, fmt::format("board = 'grid'\nstart = '{}'\n{}", start, rules),
                           Origin::BuiltIn);
}

char chequered(int x, int y) { return (x + y) % 2 == 0 ? 'X' : 'O'; }

void insist(bool suits, const std::string& why_not) {
  if (!suits) throw InputError(why_not);
}

}  // namespace

Game make_clobber(const GameSpec& spec, Origin /*origin*/) {
  return on_grid(spec, R"(
    about = "A stone moves onto an opposing one that shares a side, and removes it"
    moves = { pair = "XO -> .X" })",
                 chequered);
}

Game make_konane(const GameSpec& spec, Origin /*origin*/) {
  insist(spec.board.columns >= 2, "Konane needs two columns or more");
  return on_grid(spec, R"(
    about = "A stone jumps over one opposing stone or more, in one straight line, and removes them"
    moves = { pattern = "X(O.)O. -> .(..).X", turned = true })",
                 [](int x, int y) { return y == 0 && x < 2 ? '.' : chequered(x, y); });
}

Game make_toads(const GameSpec& spec, Origin /*origin*/) {
  const int length = spec.board.columns;
  return on_grid(spec, R"(
    about = "X goes right and O left: one step to an empty cell, or over one opposing stone to one"
    left.moves = ["X. -> .X", "XO. -> .OX"]
    right.moves = [".O -> O.", ".XO -> OX."])",
                 [&](int x, int /*y*/) {
                   return x < length / 3 ? 'X' : x >= length - length / 3 ? 'O' : '.';
                 });
}

Game make_breakthrough(const GameSpec& spec, Origin /*origin*/) {
  const int rows = spec.board.rows;
  insist(rows >= 4, "Breakthrough needs four rows or more");
  return on_grid(spec, R"(
    about = "X goes up and O down: one step, straight or diagonally, and a capture is diagonal"
    left.moves = ["./X -> X/.", "[.O]?/?X -> X?/?.", "?[.O]/X? -> ?X/.?"]
    right.moves = ["O/. -> ./O", "O?/?[.X] -> .?/?O", "?O/[.X]? -> ?./O?"]
    left.wins = "#/X"
    right.wins = "O/#")",
                 [&](int /*x*/, int y) { return y < 2           ? 'O'
                                                : y >= rows - 2 ? 'X'
                                                                : '.'; });
}

Game make_amazons(const GameSpec& spec, Origin /*origin*/) {
  const Board board = spec.board;
  insist(board.cells() >= 2, "Amazons needs two cells or more");
  insist(std::max(board.columns, board.rows) <= 11, "the limit for a side of Amazons is 11");
  return on_grid(
      spec, R"(
    about = "An amazon moves like a queen, and from there shoots an arrow, A, like a queen"
    states = "XOA"
    moves = { line = "X(.). -> .(.)X", then = { line = "X(.). -> X(.)A" } })",
      [&](int x, int y) {
        return board.cell(x, y) == 0 ? 'X' : board.cell(x, y) == board.cells() - 1 ? 'O' : '.';
      });
}

Game make_quixo(const GameSpec& spec, Origin /*origin*/) {
  const int side = spec.board.columns;
  insist(side == spec.board.rows && side >= 2 && side <= static_cast<int>(Move::kMostSites),
         fmt::format("Quixo needs a square, with a side from 2 to {}", Move::kMostSites));
  // The cell that is taken has the rim behind it, or beside it.
  constexpr std::string_view kRules = R"(
    about = "Take an empty cell or your own from the rim, and push it in as your own from another end of its row or column"
    moves = [{{ pattern = "#[.X]?(?)# -> #?(?)X#", turned = true }},
             {{ pattern = "#/[.X]?(?)# -> #/?(?)X#", turned = true }}]
    left.wins = {{ line = "{}" }}
    right.wins = {{ line = "{}" }}
    both = "last_mover_loses")";
  return on_grid(spec, fmt::format(kRules, std::string(side, 'X'), std::string(side, 'O')),
                 [](int /*x*/, int /*y*/) { return '.'; });
}

std::string morris_rules(std::string_view men) {
  insist(men == "6" || men == "9", "Morris is for 6 men or 9, as in morris:9");
  constexpr std::string_view kTwoSquares = R"(
    ["a1", "d1", "g1"], ["a7", "d7", "g7"], ["a1", "a4", "a7"], ["g1", "g4", "g7"],
    ["b2", "d2", "f2"], ["b6", "d6", "f6"], ["b2", "b4", "b6"], ["f2", "f4", "f6"],)";
  constexpr std::string_view kRestOfSix = R"(
    ["d1", "d2"], ["d7", "d6"], ["a4", "b4"], ["g4", "f4"])";
  constexpr std::string_view kRestOfNine = R"(
    ["c3", "d3", "e3"], ["c5", "d5", "e5"], ["c3", "c4", "c5"], ["e3", "e4", "e5"],
    ["d1", "d2", "d3"], ["d7", "d6", "d5"], ["a4", "b4", "c4"], ["g4", "f4", "e4"])";
  constexpr std::string_view kFlying = R"(
    { pair = "X. -> .X", distance = "any", if = { all = [
      { count = "X", where = "hand", at_most = 0 }, { count = "X", at_most = 3 }] } })";
  const bool is_nine = men == "9";
  return fmt::format(R"(
    about = "Place your stones, and then slide them. A row of three takes a stone, and who has only two loses{5}"
    lines = [{0}{1}]
    hands = {2}
    moves = [". -> X", {{ pair = "X. -> .X", if = {{ count = "X", where = "hand", at_most = 0 }} }}, {3}]
    captures = {{ after = {{ line = "XXX" }}, spares = {{ line = "OOO" }} }}
    illegal = [{{ count = "X", where = "both", at_least = {4} }}, {{ count = "O", where = "both", at_least = {4} }}]
    left.wins = {{ count = "O", where = "both", at_most = 2 }}
    right.wins = {{ count = "X", where = "both", at_most = 2 }}
    both = "illegal")",
                     kTwoSquares, is_nine ? kRestOfNine : kRestOfSix, men, is_nine ? kFlying : "",
                     is_nine ? 10 : 7, is_nine ? ". Three may fly" : "");
}

}  // namespace posdb
