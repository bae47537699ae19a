#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "generator/encoding/board.h"

// The parts of names such as hex:6x6 and path:4. Each throws InputError.

namespace posdb {

/// What stands before the first colon, in lower case, and what stands after it.
std::pair<std::string, std::string_view> split_name(std::string_view name);

/// `what` names the number in a message.
int parse_size(std::string_view text, std::string_view what, int least, int most);

/// "WxH", or "N" for a square.
Board parse_board(std::string_view text, int longest_side);
/// The same, or with three dimensions, as in 3x3x3; of up to so many cells.
Board parse_grid(std::string_view text, int most_cells);
/// The cells of a side.
Board parse_hexagon(std::string_view text);

}  // namespace posdb
