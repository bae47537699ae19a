#pragma once

#include <string>
#include <string_view>

#include "formats/notation/notation.h"

namespace posdb {

/// Whether `text` starts as a link to a board does.
bool is_board_link(std::string_view text);

/// A position from another program, rewritten as cells or moves: a link, a JSON array, a board with
/// bars, or OpenSpiel's Hex. Any other text stays as it is. Throws InputError.
std::string from_pasted(const Notation& notation, std::string_view text);

}  // namespace posdb
