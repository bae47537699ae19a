#include "generator/families/registry.h"

#include <fmt/format.h>

#include <algorithm>

#include "generator/families/families.h"
#include "generator/rule_file/rule_file.h"
#include "posdb/error.h"

namespace posdb {
namespace {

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
  const bool shape_fits =
      spec.board.triangle ? spec.board.columns == spec.board.rows &&
                                (argument == Argument::Triangle || argument == Argument::RulesFile)
                          : argument != Argument::Triangle;
  const auto side_fits = within(square_cut ? kMaxBoardSide : kMaxSites);
  const bool board_fits = side_fits(spec.board.columns) && side_fits(spec.board.rows) &&
                          sites > 0 && spec.board.cells() == sites;
  return shape_fits &&
         (argument == Argument::ColoursAndGraph
              ? spec.colours >= 1 && spec.colours <= rule_file::kMaxColours
              : spec.colours == 0) &&
         (board_fits || (!square_cut && spec.board == Board{})) &&
         std::ranges::all_of(spec.groups, sound) &&
         std::ranges::all_of(spec.heaps, within(kMaxHeap)) &&
         std::ssize(spec.heaps) == (argument == Argument::Heaps ? sites : 0);
}

}  // namespace

const Registry& built_in_games() {
  static const Registry kGames({
      {"hex", Argument::Board, make_hex},
      {"mnk", Argument::BoardAndRun, make_line_game},
      {"lines", Argument::LinesFile, make_line_game},
      {"col", Argument::Graph, make_col},
      {"snort", Argument::Graph, make_snort},
      {"nodekayles", Argument::Graph, make_node_kayles},
      {"nim", Argument::Heaps, make_nim},
      {"connect4", Argument::Board, make_connect_four},
      {"y", Argument::Triangle, make_y},
      {"makerbreaker", Argument::RunOrLinesFile, make_maker_breaker},
      {"notakto", Argument::BoardAndRun, make_notakto},
      {"nogo", Argument::Graph, make_nogo},
      {"domineering", Argument::Board, make_domineering},
      {"cram", Argument::Board, make_cram},
      {"arckayles", Argument::Graph, make_arc_kayles},
      {"colouring", Argument::ColoursAndGraph, make_graph_colouring},
      {"rules", Argument::RulesFile, make_user_game, check_user_game},
  });
  return kGames;
}

const Family& Registry::family(std::string_view rules) const {
  std::string known;
  for (const Family& family : families_) {
    if (family.rules == rules) return family;
    known += fmt::format("{}:, ", family.rules);
  }
  throw InputError(fmt::format("unknown game '{}'; the games are {}and tictactoe", rules, known));
}

const Family& Registry::checked_family(const GameSpec& spec) const {
  const Family& kind = family(spec.rules);
  if (spec.names.size() > kMaxSites) {
    throw InputError(fmt::format("{} cells, vertices or heaps are too many; the limit is {}",
                                 spec.names.size(), kMaxSites));
  }
  if (!consistent(spec, kind.argument)) throw InputError("the game's description is inconsistent");
  return kind;
}

GamePtr Registry::make(const GameSpec& spec) const {
  const Family& kind = checked_family(spec);
  if (kind.check != nullptr) kind.check(spec);
  return kind.make(spec);
}

GamePtr Registry::make_stored(const GameSpec& spec) const {
  return checked_family(spec).make(spec);
}

}  // namespace posdb
