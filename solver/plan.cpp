#include "solver/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "formats/table/frontier_layout.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// How much a diagram must remember at its widest level: the earlier cells of the lines that are
/// still open there, or just the state of each such line.
double diagram_width(const Game& game, const std::vector<Mask>& lines) {
  const std::vector<int> bits = cell_bits(*game.structure().winning_lines());
  constexpr double kCellsPerLine = 1.3;
  double widest = 0;
  Mask done = 0;
  for (const int cell : game.formulas().site_order()) {
    done |= Mask{1} << bits[cell];
    Mask boundary = 0;
    int open = 0;
    for (const Mask line : lines) {
      if ((line & done) == 0 || (line & ~done) == 0) continue;
      boundary |= line & done;
      ++open;
    }
    widest = std::max(widest, std::min<double>(std::popcount(boundary), kCellsPerLine * open));
  }
  return widest;
}

}  // namespace

std::optional<Engine> parse_engine(std::string_view text) {
  for (const Engine engine : {Engine::Diagram, Engine::Frontier}) {
    if (text == name(engine)) return engine;
  }
  if (text != "auto") throw InputError(quote(text) + " is not auto, diagram or frontier");
  return std::nullopt;
}

Count arrangements(const Game& game, const Position& root) {
  Count count = 1;
  for (const int site : game.rules().open_sites(root))
    count *= game.rules().states_from(root, site);
  return count;
}

Engine better_engine(const Game& game) {
  if (!FrontierLayout::suits(game)) return Engine::Diagram;
  // The frontier engine's time follows the number of orbits, and the diagram's its width. The rate
  // of exchange was fitted to m,n,k boards of 16 to 25 cells.
  constexpr double kBitsPerUnitOfWidth = 3.5;
  const std::vector<Mask> lines = line_masks(*game.structure().winning_lines());
  const auto symmetries =
      static_cast<double>(SymmetryGroup::of(game.sites(), lines).members().size());
  const double orbit_bits =
      std::log2(arrangements(game, game.start()).convert_to<double>() / symmetries);
  return orbit_bits < kBitsPerUnitOfWidth * diagram_width(game, lines) ? Engine::Frontier
                                                                       : Engine::Diagram;
}

std::optional<Obstacle> obstacle(const Forecast& needs, const Room& room) {
  struct Demand {
    bool is_memory;
    const Estimate& bytes;
    double least;
    double limit;
  };
  // The table may be on another disk than the work folder, so it counts there only at the high end.
  const std::array demands = {
      Demand{true, needs.least_memory, needs.least_memory.low, room.memory},
      Demand{false, needs.disk, needs.disk.low - needs.table.low, room.for_work},
      Demand{false, needs.table, needs.table.low, room.for_table}};
  for (const bool is_certain : {true, false}) {
    for (const auto& [is_memory, bytes, least, limit] : demands) {
      if ((is_certain ? least : bytes.high) <= limit) continue;
      return Obstacle{is_certain, is_memory,
                      fmt::format("the job {} not fit: it needs {} of {}, and may use {}",
                                  is_certain ? "does" : "may", describe(bytes),
                                  is_memory ? "memory" : "disk", format_estimate(limit))};
    }
  }
  return std::nullopt;
}

}  // namespace posdb
