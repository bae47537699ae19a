#include "formats/text/sizes.h"

#include <fmt/format.h>

#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {

std::pair<std::string, std::string_view> split_name(std::string_view name) {
  const std::size_t colon = name.find(':');
  return {to_lower(name.substr(0, colon)),
          colon == std::string_view::npos ? "" : name.substr(colon + 1)};
}

int parse_size(std::string_view text, std::string_view what, int least, int most) {
  const std::optional<int> size = parse_natural(trim(text));
  if (size && *size >= least && *size <= most) return *size;
  throw InputError(fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most,
                               quote(text)));
}

Board parse_board(std::string_view text, int longest_side) {
  const std::string lower = to_lower(text);
  const auto sides = split(lower, 'x');
  if (text.empty() || sides.size() > 2)
    throw InputError(fmt::format("{} is not a size, such as 5 or 5x4", quote(text)));
  return {parse_size(sides.front(), "the width", 1, longest_side),
          parse_size(sides.back(), "the height", 1, longest_side)};
}

Board parse_grid(std::string_view text, int most_cells) {
  const std::string lower = to_lower(text);
  if (std::ranges::count(lower, 'x') != 2) return parse_board(text, most_cells);
  const std::size_t last = lower.rfind('x');
  Board board = parse_board(text.substr(0, last), most_cells);
  board.layers = parse_size(text.substr(last + 1), "the number of layers", 1, most_cells);
  if (std::int64_t{board.cells()} * board.layers > most_cells)
    throw InputError(
        fmt::format("{} has more cells than the limit of {}", quote(text), most_cells));
  board.rows *= board.layers;
  return board;
}

Board parse_hexagon(std::string_view text) {
  constexpr int kLongestSide = 13;  // The next has more cells than a game may.
  return Board::hexagon(parse_size(text, "the side", 1, kLongestSide));
}

}  // namespace posdb
