#include "formats/picture/tree_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "formats/picture/palette.h"
#include "formats/picture/panel.h"
#include "formats/text/strings.h"
#include "generator/game/oracle.h"

namespace posdb {
namespace {

Result result_of(const TreeDrawing& tree, const TreeDrawing::Branch& branch) {
  return result_of_move_to(tree.nodes[branch.node].outcome, branch.mover);
}

std::string move_label(const TreeDrawing::Branch& branch) {
  return branch.copies > 1 ? fmt::format("{} ×{}", branch.name, branch.copies) : branch.name;
}

std::optional<Side> mover_at(const TreeDrawing& tree, int level) {
  if (!tree.first) return std::nullopt;
  return level % 2 == 0 ? *tree.first : opponent(*tree.first);
}

/// How play ends at a leaf.
std::string ending(const TreeDrawing& tree, const TreeDrawing::Node& node) {
  if (node.repeats) return "repeats";
  if (node.cut_short) return "…";
  const std::optional<Side> mover = mover_at(tree, node.level);
  if (!node.branches.empty() || !mover) return "";
  const Result result = result_for(node.outcome, *mover);
  return result == Result::Draw
             ? "draw"
             : fmt::format("{} wins", name(result == Result::Win ? *mover : opponent(*mover)));
}

std::string heading(const TreeDrawing& tree) {
  return fmt::format("{} is {}", tree.subject, verdict(tree.nodes[0].outcome));
}

std::string label_of(const TreeDrawing& tree, const TreeDrawing::Node& node) {
  if (!node.has_class && (tree.label == TreeLabel::Class || !tree.first)) return "?";
  if (tree.label == TreeLabel::Class) return std::string(name(node.outcome));
  if (tree.label == TreeLabel::Value) return node.value;
  const auto score = [&](Side mover) -> std::string {
    const Result own = result_for(node.outcome, mover);
    return std::array{"-1", "0", "+1"}[static_cast<int>(mover == Side::Left ? own : -own) + 1];
  };
  const std::optional<Side> mover = mover_at(tree, node.level);
  return mover ? score(*mover) : score(Side::Left) + " / " + score(Side::Right);
}

/// What the labels that occur mean.
std::vector<std::string> label_notes(const TreeDrawing& tree) {
  if (tree.label == TreeLabel::Value) return {"Under each position stands its value."};
  std::set<std::optional<Outcome>> classes;
  for (const TreeDrawing::Node& node : tree.nodes)
    classes.insert(node.has_class ? std::optional(node.outcome) : std::nullopt);
  std::vector<std::string> notes;
  if (tree.label == TreeLabel::Class) {
    std::ranges::transform(classes, std::back_inserter(notes), verdict);
    return notes;
  }
  for (const auto& [score, meaning] :
       {std::pair("+1", "Left wins"), {"0", "a draw"}, {"-1", "Right wins"}}) {
    const auto has_it = [&, wanted = score](const TreeDrawing::Node& node) {
      return label_of(tree, node).find(wanted) != std::string::npos;
    };
    if (std::ranges::any_of(tree.nodes, has_it))
      notes.push_back(fmt::format("{}: {}", score, meaning));
  }
  if (!tree.first) notes.emplace_back("with Left to move / with Right to move");
  return notes;
}

Paint branch_paint(Side mover, Result result) {
  return {.stroke = colour_of(mover),
          .width = result == Result::Win ? 5 : 1.5,
          .dashed = result == Result::Loss};
}

/// Leaves take the columns in turn, and a parent stands midway between its outer children.
double place_columns(const TreeDrawing& tree, std::size_t node, double& next,
                     std::vector<double>& columns) {
  const auto& branches = tree.nodes[node].branches;
  if (branches.empty()) return columns[node] = next++;
  for (const auto& branch : branches) place_columns(tree, branch.node, next, columns);
  return columns[node] = (columns[branches.front().node] + columns[branches.back().node]) / 2;
}

/// It has only what occurs. Returns its height.
double draw_legend(Svg& svg, const TreeDrawing& tree, Point top, double width) {
  constexpr double kKeyWidth = 170;
  constexpr double kLine = 22;
  std::set<Result, std::greater<>> results;
  std::set<Side> movers;
  for (const TreeDrawing::Node& node : tree.nodes) {
    for (const auto& branch : node.branches) {
      results.insert(result_of(tree, branch));
      movers.insert(branch.mover);
    }
  }
  Point at = top - Point{kKeyWidth * static_cast<double>(results.size() + movers.size()) / 2, 0};
  for (const Result result : results) {
    Paint paint = branch_paint(Side::Left, result);
    paint.stroke = kInk;
    svg.line(at, at + Point{36, 0}, paint);
    svg.text_from(
        at + Point{44, 0},
        std::array{"losing move", "drawing move", "winning move"}[static_cast<int>(result) + 1], 16,
        kInk);
    at.x += kKeyWidth;
  }
  for (const Side side : movers) {
    svg.text(at + Point{kKeyWidth / 2, 0},
             tree.players[index(side)] + (side == Side::Left ? ": blue" : ": red"), 16,
             colour_of(side));
    at.x += kKeyWidth;
  }
  std::vector<std::string> notes = label_notes(tree);
  if (std::ranges::any_of(tree.nodes, &TreeDrawing::Node::repeats))
    notes.emplace_back("where a position repeats, the game ends drawn");
  std::vector<std::string> lines;
  for (const std::string& note : notes) {
    const bool fits = !lines.empty() && text_width(lines.back() + note, 15) < width;
    fits ? void(lines.back() += "  ·  " + note) : lines.push_back(note);
  }
  double height = kLine + 6;
  for (const std::string& line : lines)
    svg.text(top + Point{0, std::exchange(height, height + kLine)}, line, 15, kGrey);
  return height;
}

std::string dot_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text))
    escaped += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return escaped;
}

}  // namespace

std::string tree_in_svg(const TreeDrawing& tree) {
  constexpr double kScale = 0.45;
  constexpr double kLine = 19;
  constexpr double kLabelAt = 0.75;  // Of the way down a branch.
  const Point picture = kScale * tree.picture_size;
  Point box{std::max(picture.x + 8, 56.0), picture.y + 30};
  double least_pitch = 84;
  for (const TreeDrawing::Node& node : tree.nodes) {
    for (const auto& branch : node.branches)
      least_pitch = std::max(least_pitch, (text_width(branch.name, 14) + 6) / kLabelAt);
    box.x = std::max(box.x, text_width(label_of(tree, node), 17) + 12);
    if (node.picture) continue;
    for (const std::string& line : node.text) box.x = std::max(box.x, text_width(line, 15) + 12);
    box.y = std::max(box.y, kLine * static_cast<double>(node.text.size()) + 34);
  }
  const Point pitch{std::max(box.x + 10, least_pitch), box.y + 78};
  std::vector<double> columns(tree.nodes.size());
  double column_count = 0;
  place_columns(tree, 0, column_count, columns);

  const int levels = tree.nodes.back().level;
  const double margin = tree.first ? 110 : 20;
  const std::string top_line = heading(tree);
  Point size{std::max({margin + pitch.x * column_count + 20, text_width(top_line, 26) + 40, 900.0}),
             70 + pitch.y * levels + box.y + 58};
  const double left = margin + (size.x - margin - 20 - pitch.x * (column_count - 1)) / 2;
  const auto top_of = [&](std::size_t node) {
    return Point{left + pitch.x * columns[node], 70 + pitch.y * tree.nodes[node].level};
  };

  Svg svg;
  Svg labels;
  svg.text({size.x / 2, 32}, top_line, 26, kInk, true);
  for (int level = 0; level < levels && tree.first; ++level) {
    const Side mover = mover_at(tree, level).value_or(Side::Left);
    svg.text({margin / 2 + 5, 70 + pitch.y * level + (pitch.y + box.y) / 2},
             fmt::format("{} moves", name(mover)), 16, colour_of(mover));
  }
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const TreeDrawing::Node& node = tree.nodes[i];
    const Point foot = top_of(i) + Point{0, box.y};
    for (const auto& branch : node.branches) {
      const Point head = top_of(branch.node);
      svg.line(foot, head, branch_paint(branch.mover, result_of(tree, branch)));
      const std::string label = move_label(branch);
      const Point place = foot + kLabelAt * (head - foot);
      if (label.empty()) continue;
      const Point patch{text_width(label, 14) + 6, 17};
      labels.rectangle(place - 0.5 * patch, patch, {.fill = "white"}, 4);
      labels.text(place, label, 14, colour_of(branch.mover));
    }
    labels.rectangle(top_of(i) - Point{box.x / 2, 0}, box, {"white", kFaint}, 6);
    if (node.picture) labels.place(*node.picture, top_of(i) + Point{-picture.x / 2, 4}, kScale);
    for (std::size_t line = 0; !node.picture && line < node.text.size(); ++line)
      labels.text(top_of(i) + Point{0, 15 + kLine * static_cast<double>(line)}, node.text[line], 15,
                  kInk);
    labels.text(foot - Point{0, 13}, label_of(tree, node), 17, kInk, true);
    if (const std::string end = ending(tree, node); !end.empty())
      labels.text(foot + Point{0, 13}, end, 14, kGrey);
  }
  svg.place(labels, {});
  size.y += draw_legend(svg, tree, {size.x / 2, size.y}, size.x);
  return svg.document(size, top_line);
}

std::string tree_in_dot(const TreeDrawing& tree) {
  std::string dot = fmt::format(
      "digraph tree {{\n  label=\"{}\";\n  labelloc=t;\n  node [shape=box, style=rounded, "
      "fontname=monospace];\n",
      dot_text(heading(tree)));
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const TreeDrawing::Node& node = tree.nodes[i];
    std::string label;
    for (const std::string& line : node.text) label += dot_text(line) + "\\n";
    label += label_of(tree, node);
    if (const std::string end = ending(tree, node); !end.empty()) label += "\\n" + end;
    dot += fmt::format("  n{} [label=\"{}\"];\n", i, label);
    for (const auto& branch : node.branches) {
      const Paint paint = branch_paint(branch.mover, result_of(tree, branch));
      dot += fmt::format("  n{} -> n{} [label=\"{}\", color=\"{}\", penwidth={}, style={}];\n", i,
                         branch.node, dot_text(move_label(branch)), paint.stroke, paint.width,
                         paint.dashed ? "dashed" : "solid");
    }
  }
  return dot + "}\n";
}

}  // namespace posdb
