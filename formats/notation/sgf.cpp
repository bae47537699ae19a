#include "formats/notation/sgf.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formats/notation/sgf_syntax.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "generator/families/registry.h"
#include "posdb/error.h"

namespace posdb {
namespace {

bool is_move(const SgfProperty& property) { return is_among(property.name, {"B", "W"}); }

/// c2, or cb.
int cell_named(Board board, std::string_view text) {
  const std::string_view row = text.substr(std::min<std::size_t>(1, text.size()));
  const int y = parse_natural(row).value_or(row.size() == 1 ? row[0] - 'a' + 1 : 0) - 1;
  if (text.empty() || !board.contains(text[0] - 'a', y))
    throw InputError(fmt::format("a board of {}x{} has no such cell", board.columns, board.rows));
  return board.cell(text[0] - 'a', y);
}

/// Before 0.10, HexGui wrote swap-pieces and left the stone where it was.
bool is_early_hexgui(const SgfProperty& property) {
  constexpr std::string_view kEarly = "hexgui:0.";
  if (property.name != "AP" || !property.value.starts_with(kEarly)) return false;
  const std::string minor = property.value.substr(kEarly.size());
  return parse_natural(minor.substr(0, minor.find_first_not_of("0123456789"))).value_or(10) < 10;
}

/// In a record with no GM, Little Golem names the game in the event, and only Go has a komi.
bool is_of_another_game(const SgfProperty& property, bool little_golem) {
  const std::string& value = property.value;
  if (property.name == "KM" || property.name == "HA")
    return value.find_first_of("123456789") != std::string::npos;
  if (property.name == "RU") return is_among(value, {"japanese", "chinese", "korean", "aga", "nz"});
  if (property.name != "EV" || value.find("hex") != std::string::npos) return false;
  const std::string game = value.substr(0, value.find_first_of(". 0123456789"));
  return is_among(game, {"havannah", "twixt", "go", "gomoku", "connect", "reversi", "amazons"}) ||
         (little_golem && value.find('.') != std::string::npos);
}

class Replay {
 public:
  explicit Replay(std::span<const SgfProperty> properties) {
    // Little Golem names no game, and calls the first player W.
    const auto first_move = std::ranges::find_if(properties, is_move);
    const auto is_modern = [](const SgfProperty& property) {
      return is_among(property.name, {"GM", "AB", "AW"});
    };
    if (first_move != properties.end() && std::ranges::none_of(properties, is_modern))
      left_ = first_move->name;
    early_hexgui_ = std::ranges::any_of(properties, is_early_hexgui);
    names_game_ = std::ranges::count(properties, "GM", &SgfProperty::name) > 0;
    little_golem_ = std::ranges::any_of(properties, [](const SgfProperty& property) {
      return property.name == "SO" && property.value.find("littlegolem") != std::string::npos;
    });
  }

  void size(std::string text) {
    std::ranges::replace(text, ':', 'x');
    record_.board = parse_board(text, kMaxBoardSide);
    record_.position.assign(record_.board.cells(), kEmpty);
  }

  /// `rest` starts with the property.
  void apply(std::span<const SgfProperty> rest) {
    const auto& [name, value, line] = rest[0];
    if (name == "GM" && value != "11") throw InputError("this is not Hex, which is GM[11]");
    if (!names_game_ && is_of_another_game(rest[0], little_golem_))
      throw InputError("this is a record of another game, not of Hex");
    if (name == "PL" && !is_among(value, {"b", "w", "black", "white"}))
      throw InputError("the player must be B or W");
    if (name == "PL") record_.mover = side_of(std::string(1, to_upper(value[0])));
    if (is_among(name, {"AB", "AW", "AE"}))
      set_up(value, name == "AE" ? kEmpty : stone(side_of(name.substr(1))));
    if (is_move(rest[0])) move(side_of(name), value, rest.subspan(1));
  }

  const GameRecord& record() const { return record_; }

 private:
  Side side_of(std::string_view colour) const { return colour == left_ ? Side::Left : Side::Right; }

  /// A cell, or the corners of a rectangle.
  void set_up(std::string_view text, State state) {
    const Board board = record_.board;
    const int first = cell_named(board, text.substr(0, text.find(':')));
    const int last = cell_named(board, text.substr(text.find(':') + 1));
    if (board.x(first) > board.x(last) || first > last)
      throw InputError("a rectangle goes from its top left to its bottom right");
    for (int cell = first; cell <= last; ++cell) {
      if (board.x(cell) >= board.x(first) && board.x(cell) <= board.x(last))
        record_.position[cell] = state;
    }
  }

  void move(Side side, std::string_view text, std::span<const SgfProperty> later) {
    if (is_among(text, {"resign", "forfeit"})) {
      record_.mover = side;
      return;
    }
    record_.mover = opponent(side);
    if (is_among(text, {"pass", ""})) return;
    if (!is_among(text, {"swap", "swap-pieces", "swap-sides"})) {
      State& cell = record_.position[cell_named(record_.board, text)];
      if (cell != kEmpty) throw InputError("the cell is taken");
      cell = stone(side);
      return;
    }
    if (std::ranges::count(record_.position, kEmpty) + 1 != record_.board.cells())
      throw InputError("a swap must follow the first stone");
    const Side second = std::ranges::count(record_.position, kLeft) == 1 ? Side::Right : Side::Left;
    // Old files write swap-pieces for swap-sides. The next move's colour gives them away.
    const auto next = std::ranges::find_if(later, is_move);
    const bool sides_only = text == "swap-sides" ||
                            (next == later.end() ? early_hexgui_ : side_of(next->name) == second);
    record_.mover = sides_only ? second : opponent(second);
    if (!sides_only) record_.position = swap_pieces(record_.board, record_.position);
  }

  std::string left_ = "B";
  GameRecord record_;
  bool early_hexgui_ = false;
  bool names_game_ = false;
  bool little_golem_ = false;
};

}  // namespace

std::string GameRecord::game() const { return fmt::format("hex:{}x{}", board.columns, board.rows); }

GameRecord read_sgf(LineReader& in, const std::function<void(const GameRecord&)>& before_move) {
  std::vector<SgfProperty> properties = read_main_line(in, [](std::string_view name) {
    return is_among(
        name, {"GM", "SZ", "PL", "AB", "AW", "AE", "B", "W", "AP", "EV", "SO", "RU", "KM", "HA"});
  });
  Replay replay(properties);
  replay.size("11");
  // Within the first node, the size may stand anywhere.
  std::ranges::stable_partition(properties, [](const SgfProperty& property) {
    return is_among(property.name, {"GM", "SZ"});
  });
  for (std::size_t i = 0; i < properties.size(); ++i) {
    const auto& [name, value, line] = properties[i];
    if (before_move && is_move(properties[i]) && !is_among(value, {"resign", "forfeit"}))
      before_move(replay.record());
    try {
      name == "SZ" ? replay.size(value) : replay.apply(std::span(properties).subspan(i));
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{}: {}[{}]: {}", in.where(line), name, printable(value), error.what()));
    }
  }
  return replay.record();
}

Position swap_pieces(Board board, const Position& position) {
  if (board.columns != board.rows) throw InputError("swap-pieces needs a square board");
  Position swapped(position.size());
  for (int cell = 0; cell < board.cells(); ++cell)
    swapped[board.cell(board.y(cell), board.x(cell))] = mirrored(SiteKind::Cell, position[cell]);
  return swapped;
}

}  // namespace posdb
