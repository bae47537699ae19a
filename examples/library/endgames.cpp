// An alpha-beta solver for m,n,k in normal play, which looks its endgames up in a table. It speaks
// the line protocol, for unfinished positions:
//
//   posdb judge TABLE --solver 'endgames TABLE K EMPTY_CELLS'

#include <posdb/posdb.h>

#include <algorithm>
#include <iostream>
#include <string>

namespace {

struct Choice {
  int score;  // From -1 to 1, for the mover.
  std::size_t place = 0;
};

/// The board is its text, so a slash ends each row, and stops every line that would wrap round.
struct Search {
  bool completes_line(std::size_t place) const {
    const std::size_t row = table.info().columns + 1;
    for (const std::size_t step : {std::size_t{1}, row - 1, row, row + 1}) {
      int length = -1;
      for (std::size_t i = place; i < board.size() && board[i] == board[place]; i += step) ++length;
      for (std::size_t i = place; i < board.size() && board[i] == board[place]; i -= step) ++length;
      if (length >= goal) return true;
    }
    return false;
  }

  int score(bool left, int alpha, int beta) {
    ++nodes;
    if (std::ranges::count(board, '.') > endgame) return best(left, alpha, beta).score;
    return static_cast<int>(
        result_for(table.outcome(board), left ? posdb::Side::Left : posdb::Side::Right));
  }

  Choice best(bool left, int alpha, int beta) {
    Choice choice{-2};
    for (std::size_t place = 0; place < board.size() && choice.score < beta; ++place) {
      if (board[place] != '.') continue;
      board[place] = left ? 'X' : 'O';
      const int own =
          completes_line(place) ? 1 : -score(!left, -beta, -std::max(alpha, choice.score));
      board[place] = '.';
      if (own > choice.score) choice = {own, place};
    }
    return choice;
  }

  posdb::Table table;
  int goal;
  int endgame;
  std::string board{};
  long nodes = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) throw posdb::InputError("usage: endgames TABLE K EMPTY_CELLS");
  Search search{posdb::Table(argv[1]), std::stoi(argv[2]), std::stoi(argv[3])};
  for (std::string side; std::cin >> search.board >> side; search.nodes = 0) {
    const auto [score, place] = search.best(side == "left", -1, 1);
    const posdb::TableInfo& info = search.table.info();
    std::cout << name(static_cast<posdb::Result>(score)) << ' '
              << info.names[place - place / (info.columns + 1)] << " nodes=" << search.nodes
              << std::endl;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
