#include "generator/families/registry.h"

#include <fmt/format.h>

#include <algorithm>

#include "generator/rule_file/rule_file.h"
#include "posdb/error.h"

namespace posdb {
namespace {

bool shape_fits(Board board, Argument argument) {
  const bool takes_any = argument == Argument::RulesFile || argument == Argument::Graph ||
                         argument == Argument::ColoursAndGraph;
  if (board.layers != 1)
    return takes_any && board.is_rectangle() && board.layers > 1 && board.rows % board.layers == 0;
  if (board.is_rectangle()) return argument != Argument::Triangle;
  if (board.columns != board.rows) return false;
  if (board.shape == Board::Shape::Hexagon) return takes_any && board.rows % 2 == 1;
  return board.shape == Board::Shape::Triangle &&
         (argument == Argument::Triangle || argument == Argument::RulesFile);
}

/// A spec may come from a file, so the games' assumptions are checked here, once.
bool consistent(const GameSpec& spec, Argument argument) {
  const int sites = static_cast<int>(spec.names.size());
  const auto within = [](int most) { return [most](int n) { return n >= 0 && n <= most; }; };
  const auto sound = [&](const std::vector<int>& group) {
    return !group.empty() && std::ranges::all_of(group, within(sites - 1)) &&
           ((argument != Argument::Graph && argument != Argument::ColoursAndGraph) ||
            (group.size() == 2 && group[0] != group[1]));
  };
  const bool square_cut = argument == Argument::Board || argument == Argument::BoardAndRun ||
                          argument == Argument::Triangle;
  const auto side_fits = within(square_cut ? kMaxBoardSide : kMaxSites);
  const bool board_fits = side_fits(spec.board.columns) && side_fits(spec.board.rows) &&
                          sites > 0 && spec.board.cells() == sites;
  return shape_fits(spec.board, argument) &&
         (spec.board_family.empty() || argument == Argument::RulesFile) &&
         (argument == Argument::ColoursAndGraph
              ? spec.colours >= 1 && spec.colours <= rule_file::kMaxColours
              : spec.colours == 0) &&
         (board_fits || (!square_cut && argument != Argument::Row && spec.board == Board{})) &&
         std::ranges::all_of(spec.groups, sound) &&
         std::ranges::all_of(spec.heaps, within(kMaxHeap)) &&
         std::ssize(spec.heaps) == (argument == Argument::Heaps ? sites : 0);
}

}  // namespace

const Family& Registry::family(std::string_view rules) const {
  std::string known;
  for (const Family& family : families_) {
    if (family.rules == rules) return family;
    known += fmt::format("{}:, ", family.rules);
  }
  throw InputError(fmt::format("unknown game '{}'; the games are {}and tictactoe", rules, known));
}

GamePtr Registry::make(const GameSpec& spec, Origin origin) const {
  const Family& kind = family(spec.rules);
  if (spec.names.size() > kMaxSites) {
    throw InputError(fmt::format("{} cells, vertices or heaps are too many; the limit is {}",
                                 spec.names.size(), kMaxSites));
  }
  if (!consistent(spec, kind.argument)) throw InputError("the game's description is inconsistent");
  return std::make_shared<const Game>(kind.make(spec, origin));
}

}  // namespace posdb
