// Tic-Tac-Toe and its kin: the goal is to hold every cell of some winning line.

#include <fmt/format.h>

#include <algorithm>

#include "generator/families/families.h"
#include "generator/families/placement_game.h"
#include "generator/game/explanation.h"
#include "generator/symmetry/canonical.h"
#include "generator/symmetry/vertex_order.h"

namespace posdb {
namespace {

class LineGame final : public PlacementGame {
 public:
  explicit LineGame(const GameSpec& spec) : PlacementGame(spec), listed_{sites(), spec.groups} {
    for (const auto& line : spec.groups) lines_.push_back(CellSet::of(line));
  }

  std::vector<int> site_order() const override {
    if (spec().board != Board{}) return spec().board.sweep();
    return narrow_order(Graph::joining(sites(), spec().groups));
  }

  const Hypergraph* winning_lines() const override { return &listed_; }
  Geometry geometry() const override { return {.links = Graph::joining(sites(), listed_.edges)}; }
  std::string_view other_alphabet() const override { return "XOB"; }

  /// A line is a further vertex, joined to its cells.
  std::vector<int> symmetry_key(const Position& position) const override {
    Graph graph(sites() + static_cast<int>(lines_.size()));
    for (int line = sites(); line < graph.size(); ++line) {
      for (const int cell : lines_[line - sites()]) graph.add_edge(line, cell);
    }
    std::vector<std::uint64_t> colours(position.begin(), position.end());
    colours.resize(graph.size(), kRight + 1);
    return canonical_key(graph, colours);
  }

  int stones_to_goal(const Bitboards& boards, Side side) const override {
    int fewest = sites();
    for (const CellSet& line : lines_) {
      if (!line.intersects(boards[opponent(side)]))
        fewest = std::min(fewest, (line - boards[side]).size());
    }
    return fewest;
  }

 private:
  std::string goal_in_words(Side side) const override {
    return fmt::format("{} fills {}", letters()[stone(side)], lines_in_words(spec()));
  }

  /// One move can complete several lines.
  CellSet goal_stones(const CellSet& stones, Side /*side*/) const override {
    CellSet held;
    for (const CellSet& line : lines_) {
      if (stones.includes(line)) held |= line;
    }
    return held;
  }

  bool reached(const CellSet& stones, Side /*side*/) const override {
    if (sites() <= 64) {
      const std::uint64_t missing = ~stones.word(0);
      return std::ranges::any_of(
          lines_, [&](const CellSet& line) { return (line.word(0) & missing) == 0; });
    }
    return std::ranges::any_of(lines_, [&](const CellSet& line) { return stones.includes(line); });
  }

  PositionSet reached(SetAlgebra& sets, Side side) const override {
    PositionSet some_line = sets.none();
    for (const CellSet& line : lines_) {
      PositionSet held = sets.all();
      for (const int cell : line) held &= sets.is(cell, stone(side));
      some_line |= held;
    }
    return some_line;
  }

  Hypergraph listed_;
  std::vector<CellSet> lines_;
};

}  // namespace

GamePtr make_line_game(const GameSpec& spec) { return std::make_shared<LineGame>(spec); }

}  // namespace posdb
