#include "generator/games/registry.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "generator/games/games.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::array kFamilies = {
    Family{"hex", Argument::Board, "BW.", make_hex},
    Family{"mnk", Argument::BoardAndRun, "XOB", make_line_game},
    Family{"lines", Argument::LinesFile, "XOB", make_line_game},
    Family{"col", Argument::Graph, "BR.", make_col},
    Family{"snort", Argument::Graph, "BR.", make_snort},
    Family{"nodekayles", Argument::Graph, "BR.", make_node_kayles},
    Family{"nim", Argument::Heaps, "", make_nim},
};

/// A spec may come from a file, so the games' assumptions are checked here, once.
bool consistent(const GameSpec& spec, Argument argument) {
  const int sites = static_cast<int>(spec.names.size());
  const auto within = [](int most) { return [most](int n) { return n >= 0 && n <= most; }; };
  const auto sound = [&](const std::vector<int>& group) {
    return !group.empty() && std::ranges::all_of(group, within(sites - 1)) &&
           (argument != Argument::Graph || (group.size() == 2 && group[0] != group[1]));
  };
  const bool square_cut = argument == Argument::Board || argument == Argument::BoardAndRun;
  const auto side_fits = within(square_cut ? kMaxBoardSide : kMaxSites);
  const bool board_fits = side_fits(spec.board.columns) && side_fits(spec.board.rows) &&
                          sites > 0 && spec.board.cells() == sites;
  return (board_fits || (!square_cut && spec.board == Board{})) &&
         std::ranges::all_of(spec.groups, sound) &&
         std::ranges::all_of(spec.heaps, within(kMaxHeap)) &&
         std::ssize(spec.heaps) == (argument == Argument::Heaps ? sites : 0);
}

}  // namespace

std::span<const Family> families() { return kFamilies; }

const Family& family(std::string_view rules) {
  std::string known;
  for (const Family& family : kFamilies) {
    if (family.rules == rules) return family;
    known += fmt::format("{}:, ", family.rules);
  }
  throw InputError(fmt::format("unknown game '{}'; the games are {}and tictactoe", rules, known));
}

GamePtr make_game(const GameSpec& spec) {
  const Family& kind = family(spec.rules);
  if (spec.names.size() > kMaxSites) {
    throw InputError(fmt::format("{} cells, vertices or heaps are too many; the limit is {}",
                                 spec.names.size(), kMaxSites));
  }
  if (!consistent(spec, kind.argument)) throw InputError("the game's description is inconsistent");
  return kind.make(spec);
}

}  // namespace posdb
