#include "formats/picture/terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/notation/game_name.h"
#include "formats/notation/hands.h"
#include "formats/notation/notation.h"
#include "formats/picture/board_layout.h"
#include "formats/picture/heap_picture.h"
#include "formats/picture/panel.h"
#include "formats/picture/picture_kind.h"
#include "formats/picture/point_board.h"

namespace posdb {
namespace {

using Lines = std::vector<std::string>;

/// A stone, the mark of the best move there, or a dot, for each cell.
std::string letters(const Game& game, const Position& position, const Panel& panel) {
  std::string cells;
  for (int site = 0; site < game.cells(); ++site)
    cells += game.presentation().letters[position[site]];
  const auto put = [&](const Move& move, char sign) {
    if (!is_placement(position, move)) return;
    for (const auto [site, to] : move) {
      if (site != move.captured()) cells[site] = sign;
    }
  };
  // An unknown move may be better than a draw.
  constexpr std::array<std::optional<Result>, 4> kWorstFirst = {Result::Loss, Result::Draw,
                                                                std::nullopt, Result::Win};
  for (const std::optional<Result> result : kWorstFirst) {
    for (const MarkedMove& option : panel.options) {
      if (option.result == result) put(option.move, mark(result));
    }
  }
  for (const Move& move : panel.quickest) put(move, mark(panel, {move}));
  return cells;
}

/// Where a cell does not tell the whole move: those that do not lose, by name.
Lines list_moves(const Notation& notation, const Position& position,
                 const std::vector<Panel>& panels) {
  Lines lines;
  for (const Panel& panel : panels) {
    std::string moves;
    bool is_plain = true;
    for (const auto& [move, result, depth] : panel.options) {
      const std::string name = notation.spell(position, move);
      is_plain &= name == notation.game().spec().names[move.site()];
      if (result != Result::Loss)
        moves += fmt::format("  {} {}", mark(panel, {move, result}), name);
    }
    if (!is_plain && !moves.empty())
      lines.push_back(panel.caption.substr(0, panel.caption.find(':') + 1) + moves);
  }
  if (!lines.empty()) lines.insert(lines.begin(), "");
  return lines;
}

/// Where pieces move: every move by name, unless the board's marks tell them all.
Lines list_moves_of_pieces(const Notation& notation, const Position& position,
                           const std::vector<Panel>& panels) {
  constexpr std::size_t kWidth = 78;
  const auto is_marked = [&](const MarkedMove& option) {
    return is_placement(position, option.move) &&
           notation.site_named(notation.spell(position, option.move));
  };
  Lines lines;
  for (const Panel& panel : panels) {
    if (std::ranges::all_of(panel.options, is_marked)) continue;
    lines.insert(lines.end(), {"", panel.caption.substr(0, panel.caption.find(':')) + ":"});
    for (const std::string& line : list_options(notation, position, panel, kWidth))
      lines.push_back("  " + line);
  }
  return lines;
}

Lines draw_board(const Game& game, const std::string& cells) {
  const GameSpec& spec = game.spec();
  if (spec.board == Board{}) return draw_points(game, cells);
  const bool slanted = game.presentation().geometry.shape == Geometry::Shape::Hexagons;
  const Board board = spec.board;
  const bool is_hexagon = board.shape == Board::Shape::Hexagon;
  const std::size_t pitch = column_in(spec.names[board.row_length(0) - 1]).size() + 1;
  Lines lines = {std::string(is_hexagon ? 5 + board.row_start(0) : 3, ' ')};
  for (int cell = 0; cell < board.row_length(0); ++cell)
    lines[0] += fmt::format("{:>{}}", column_in(spec.names[cell]), pitch);
  for (int y = 0, cell = 0; y < board.rows; ++y) {
    if (y > 0 && y % board.rows_in_layer() == 0) lines.emplace_back();
    const int indent = is_hexagon ? 1 + board.columns - board.row_length(y) : slanted ? y + 1 : 0;
    std::string& line = lines.emplace_back(fmt::format("{:>{}}", y + 1, 3 + indent));
    for (int x = 0; x < board.row_length(y); ++x)
      line += fmt::format("{:>{}}", cells[cell++], pitch);
    // A further column starts at the end of the next row.
    if (is_hexagon && y < board.rows / 2)
      line += fmt::format("{:>{}}", column_in(spec.names[cell + board.row_length(y)]), pitch);
  }
  return lines;
}

/// Cells with no geometry: a row each, with a column for each panel.
Lines draw_list(const Game& game, const Position& position, const std::vector<Panel>& panels) {
  const GameSpec& spec = game.spec();
  std::vector<std::string> beside(position.size());
  if (const Geometry geometry = game.presentation().geometry;
      geometry.shape == Geometry::Shape::Vertices) {
    for (int v = 0; v < game.cells(); ++v) {
      for (const int w : geometry.links.neighbours(v)) beside[v] += " " + spec.names[w];
    }
  }
  std::size_t width = 4;
  for (const std::string& name : spec.names) width = std::max(width, name.size());
  Lines lines;
  std::vector<std::string> columns;
  for (const Panel& panel : panels) {
    lines.push_back(panel.caption);
    columns.push_back(letters(game, position, panel));
  }
  lines.emplace_back();
  if (panels.size() == 2) lines.push_back(fmt::format("  {:>{}}   Left  Right", "", width));
  for (int site = 0; site < game.cells(); ++site) {
    std::string& line = lines.emplace_back(fmt::format("  {:>{}}", spec.names[site], width));
    for (const std::string& column : columns) line += fmt::format("{:>6}", column[site]);
    if (!beside[site].empty()) line += "     beside" + beside[site];
  }
  return lines;
}

Lines side_by_side(Lines left, const Lines& right) {
  const auto characters = [](const std::string& line) {
    return std::ranges::count_if(line, [](char c) { return (c & 0xC0) != 0x80; });
  };
  const auto width = characters(std::ranges::max(left, {}, characters)) + 5;
  for (std::size_t i = 0; i < left.size(); ++i)
    left[i].append(width - characters(left[i]), ' ').append(right[i]);
  return left;
}

}  // namespace

std::string draw_in_text(const Game& game, const Position& position,
                         const std::vector<Panel>& panels) {
  const Notation notation(game);
  const auto each_panel = [&](const auto& draw) {
    Lines all;
    for (const Panel& panel : panels) {
      Lines drawn = draw(panel);
      drawn.insert(drawn.begin(), panel.caption);
      all = all.empty() ? drawn : side_by_side(all, drawn);
    }
    return all;
  };
  Lines lines;
  bool marked =
      std::ranges::any_of(panels, [](const Panel& panel) { return !panel.options.empty(); });
  if (picture_kind(game) == PictureKind::Heaps) {
    lines = each_panel(
        [&](const Panel& panel) { return draw_heaps_in_text(notation, position, panel); });
    marked = marked && !panels[0].quickest.empty();  // The other marks have words beside them.
  } else {
    lines = game.spec().board == Board{} && !can_draw_points(game)
                ? draw_list(game, position, panels)
                : each_panel([&](const Panel& panel) {
                    return draw_board(game, letters(game, position, panel));
                  });
    if (game.has_hands()) lines.insert(lines.end(), {"", hands_in_words(game, position)});
    const auto list = game.structure().pieces_move ? list_moves_of_pieces : list_moves;
    std::ranges::copy(list(notation, position, panels), std::back_inserter(lines));
  }
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  if (marked) text += fmt::format("\n{}\n", legend_of(panels));
  if (!game.presentation().legend.empty()) text.append(game.presentation().legend).append("\n");
  return text;
}

std::string draw_in_text(const Game& game, const Position& position, std::optional<Outcome> outcome,
                         const std::vector<Panel>& panels) {
  return fmt::format("{}  {}\n{}\n\n{}", title(game.spec()), Notation(game).spell(position),
                     verdict(outcome), draw_in_text(game, position, panels));
}

std::string draw_in_text(const Oracle& oracle, const Position& position) {
  return draw_in_text(oracle.game(), position, oracle.outcome(position),
                      panels_for(oracle, position));
}

}  // namespace posdb
