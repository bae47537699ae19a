#pragma once

#include <optional>
#include <string_view>

#include "formats/notation/notation.h"

namespace posdb {

/// Whether `text` starts as a link to a board does.
bool is_board_link(const GameSpec& spec, std::string_view text);

/// A link to a board, or an array as JSON, Python or NumPy prints it. Nothing for any other text.
/// Throws InputError.
std::optional<ParsedPosition> read_pasted(const Notation& notation, std::string_view text);

}  // namespace posdb
