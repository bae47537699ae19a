#include "generator/compiler/rule_formulas.h"

#include "generator/compiler/condition_sets.h"
#include "generator/compiler/symmetries.h"
#include "generator/game/lazy.h"
#include "generator/symmetry/vertex_order.h"

// The order of the sites, the mirror and whether play stops at the end all show in a table's bytes.
// So a change here changes digests; tests/solver/digest_test.cpp pins them.

namespace posdb::compiler {
namespace {

using rule_file::Condition;
using rule_file::RuleFile;

/// Each cell's image when the board is turned over its main diagonal.
std::vector<int> transposition(Board board) {
  std::vector<int> images(board.cells());
  for (int cell = 0; cell < board.cells(); ++cell)
    images[cell] = board.cell(board.y(cell), board.x(cell));
  return images;
}

/// Whether the rules speak only of neighbours, so that the board is no more than its graph.
bool is_about_neighbours(const RuleFile& file) {
  const auto is_local = [](const Condition& condition) {
    return condition.kind == Condition::Kind::Surrounded;
  };
  return file.is_placement() && !file.has_gravity && !file.bans.empty() && file.endings.empty() &&
         std::ranges::all_of(file.bans, is_local, &RuleFile::Clause::condition);
}

std::vector<int> order_of(const RuleFile& file, bool has_twins) {
  const Board board = file.lattice.board;
  if (board == Board{} || file.is_drawn_as_graph || is_about_neighbours(file))
    return narrow_order(file.graph);
  std::vector<int> order = board.sweep();
  if (file.has_gravity)
    std::ranges::sort(order, {},
                      [&](int cell) { return std::pair(board.x(cell), -board.y(cell)); });
  // By diagonals from an acute corner: on Hex 5x5, under a third of the nodes that rows give.
  if (file.lattice.hexagonal) {
    std::ranges::stable_sort(order, {}, [&](int cell) {
      return std::pair(board.x(cell) + board.y(cell),
                       has_twins ? std::min(board.x(cell), board.y(cell)) : 0);
    });
  }
  return order;
}

/// A line stays a line, and a chain a chain. Nobody is stuck before the board is full.
bool can_play_on(const RuleFile& file, const Structure& structure) {
  return structure.crossing || structure.winning_lines() != nullptr ||
         (structure.lines && file.stuck == Result::Loss);
}

}  // namespace

Formulas formulas_of(const std::shared_ptr<const RuleFile>& file, const Structure& structure) {
  const Board board = file->lattice.board;
  const bool has_twins =
      structure.crossing && board.columns == board.rows && is_mirror(*file, {transposition(board)});
  Formulas formulas{.mirror = has_twins ? transposition(board) : identity(file->graph.size()),
                    .stops_at_end = !can_play_on(*file, structure)};
  if (structure.conflicts) {
    formulas.site_order =
        lazy([graph = structure.conflicts->graph] { return narrow_order(graph); });
  } else {
    formulas.site_order = lazy([file, has_twins] { return order_of(*file, has_twins); });
  }
  formulas.endings = [file, order = formulas.site_order](SetAlgebra& sets) {
    return endings_of(*file, order(), sets);
  };
  // The two sides' chains would have to cross.
  formulas.excludes_positions = !structure.crossing && (!file->bans.empty() || file->has_gravity ||
                                                        file->full || !file->endings.empty());
  return formulas;
}

}  // namespace posdb::compiler
