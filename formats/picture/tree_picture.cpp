#include "formats/picture/tree_picture.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "formats/picture/figure.h"
#include "formats/picture/palette.h"
#include "formats/picture/panel.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

Result result_of(const Oracle& oracle, const GameTree& tree, const GameTree::Branch& branch) {
  return -result_for(oracle.outcome(tree.nodes[branch.node].position), opponent(branch.mover));
}

std::string move_label(const Game& game, const GameTree::Node& from,
                       const GameTree::Branch& branch) {
  const std::string move =
      game.kind() == SiteKind::Heap
          ? fmt::format("−{}", from.position[branch.move.site] - branch.move.to)
          : Notation(game).spell(from.position, branch.move);
  return branch.copies > 1 ? fmt::format("{} ×{}", move, branch.copies) : move;
}

std::optional<Side> mover_at(const GameTree& tree, int level) {
  if (!tree.options.first) return std::nullopt;
  return level % 2 == 0 ? *tree.options.first : opponent(*tree.options.first);
}

/// How play ends at a leaf.
std::string ending(const Oracle& oracle, const GameTree& tree, const GameTree::Node& node) {
  if (node.cut_short) return "…";
  const std::optional<Side> mover = mover_at(tree, node.level);
  if (!node.branches.empty() || !mover) return "";
  const Result result = result_for(oracle.outcome(node.position), *mover);
  return result == Result::Draw
             ? "draw"
             : fmt::format("{} wins", name(result == Result::Win ? *mover : opponent(*mover)));
}

std::string heading(const Oracle& oracle, const GameTree& tree) {
  return fmt::format("{} is {}",
                     title(oracle.game().spec()) +
                         (tree.nodes[0].position == oracle.game().start()
                              ? ""
                              : " at " + Notation(oracle.game()).spell(tree.nodes[0].position)),
                     verdict(oracle.outcome(tree.nodes[0].position)));
}

Paint branch_paint(Side mover, Result result) {
  return {.stroke = colour_of(mover),
          .width = result == Result::Win ? 5 : 1.5,
          .dashed = result == Result::Loss};
}

/// Leaves take the columns in turn, and a parent stands midway between its outer children.
double place_columns(const GameTree& tree, std::size_t node, double& next,
                     std::vector<double>& columns) {
  const auto& branches = tree.nodes[node].branches;
  if (branches.empty()) return columns[node] = next++;
  for (const auto& branch : branches) place_columns(tree, branch.node, next, columns);
  return columns[node] = (columns[branches.front().node] + columns[branches.back().node]) / 2;
}

void draw_legend(Svg& svg, const Game& game, Point centre) {
  Point at = centre - Point{430, 0};
  for (const Result result : {Result::Win, Result::Draw, Result::Loss}) {
    Paint paint = branch_paint(Side::Left, result);
    paint.stroke = kInk;
    svg.line(at, at + Point{36, 0}, paint);
    svg.text(at + Point{100, 0},
             result == Result::Win    ? "winning move"
             : result == Result::Draw ? "drawing move"
                                      : "losing move",
             16, kInk);
    at.x += 190;
  }
  svg.text(at + Point{60, 0}, player_name(game, Side::Left) + ": blue", 16, colour_of(Side::Left));
  svg.text(at + Point{200, 0}, player_name(game, Side::Right) + ": red", 16,
           colour_of(Side::Right));
  svg.text(centre + Point{0, 28},
           "L: Left wins.  R: Right wins.  N: the next player wins.  P: the previous player wins.  "
           "D: a draw.",
           15, kGrey);
  svg.text(centre + Point{0, 50},
           "N+, P+: Left wins moving first, or second, and else it is a draw.  N-, P-: the same "
           "for Right.",
           15, kGrey);
}

std::string dot_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text))
    escaped += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return escaped;
}

}  // namespace

std::string tree_in_svg(const Oracle& oracle, const GameTree& tree) {
  const Figure figure(oracle.game(), tree.nodes[0].position);
  constexpr double kScale = 0.45;
  const Point picture = kScale * figure.bare_size();
  const Point box{std::max(picture.x + 8, 56.0), picture.y + 30};
  const Point pitch{std::max(box.x + 10, 84.0), box.y + 78};
  std::vector<double> columns(tree.nodes.size());
  double column_count = 0;
  place_columns(tree, 0, column_count, columns);

  const int levels = tree.nodes.back().level;
  const double margin = tree.options.first ? 110 : 20;
  const std::string top_line = heading(oracle, tree);
  const Point size{
      std::max({margin + pitch.x * column_count + 20, text_width(top_line, 26) + 40, 900.0}),
      70 + pitch.y * levels + box.y + 130};
  const double left = margin + (size.x - margin - 20 - pitch.x * (column_count - 1)) / 2;
  const auto top_of = [&](std::size_t node) {
    return Point{left + pitch.x * columns[node], 70 + pitch.y * tree.nodes[node].level};
  };

  Svg svg;
  Svg labels;
  svg.text({size.x / 2, 32}, top_line, 26, kInk, true);
  for (int level = 0; level < levels && tree.options.first; ++level) {
    const Side mover = mover_at(tree, level).value_or(Side::Left);
    svg.text({margin / 2 + 5, 70 + pitch.y * level + (pitch.y + box.y) / 2},
             fmt::format("{} moves", name(mover)), 16, colour_of(mover));
  }
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const GameTree::Node& node = tree.nodes[i];
    const Point foot = top_of(i) + Point{0, box.y};
    for (const auto& branch : node.branches) {
      const Point head = top_of(branch.node);
      svg.line(foot, head, branch_paint(branch.mover, result_of(oracle, tree, branch)));
      const std::string label = move_label(oracle.game(), node, branch);
      const Point place = foot + 0.75 * (head - foot);
      const Point patch{text_width(label, 14) + 6, 17};
      labels.rectangle(place - 0.5 * patch, patch, {.fill = "white"}, 4);
      labels.text(place, label, 14, colour_of(branch.mover));
    }
    labels.rectangle(top_of(i) - Point{box.x / 2, 0}, box, {"white", kFaint}, 6);
    labels.place(figure.draw_bare(node.position), top_of(i) + Point{-picture.x / 2, 4}, kScale);
    labels.text(foot - Point{0, 13}, name(oracle.outcome(node.position)), 17, kInk, true);
    if (const std::string end = ending(oracle, tree, node); !end.empty())
      labels.text(foot + Point{0, 13}, end, 14, kGrey);
  }
  svg.place(labels, {});
  draw_legend(svg, oracle.game(), {size.x / 2, size.y - 72});
  return svg.document(size, top_line);
}

std::string tree_in_dot(const Oracle& oracle, const GameTree& tree) {
  const Notation notation(oracle.game());
  std::string dot = fmt::format(
      "digraph tree {{\n  label=\"{}\";\n  labelloc=t;\n  node [shape=box, style=rounded, "
      "fontname=monospace];\n",
      dot_text(heading(oracle, tree)));
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const GameTree::Node& node = tree.nodes[i];
    const std::string spelled = notation.spell(node.position);
    std::string label;
    for (const std::string_view row : split(spelled, '/')) label.append(row).append("\\n");
    label += name(oracle.outcome(node.position));
    if (const std::string end = ending(oracle, tree, node); !end.empty()) label += "\\n" + end;
    dot += fmt::format("  n{} [label=\"{}\"];\n", i, label);
    for (const auto& branch : node.branches) {
      const Paint paint = branch_paint(branch.mover, result_of(oracle, tree, branch));
      dot += fmt::format("  n{} -> n{} [label=\"{}\", color=\"{}\", penwidth={}, style={}];\n", i,
                         branch.node, dot_text(move_label(oracle.game(), node, branch)),
                         paint.stroke, paint.width, paint.dashed ? "dashed" : "solid");
    }
  }
  return dot + "}\n";
}

}  // namespace posdb
