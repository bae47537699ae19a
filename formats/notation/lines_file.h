#pragma once

#include "formats/text/line_reader.h"
#include "formats/text/name_list.h"
#include "generator/game/game_spec.h"

namespace posdb {

/// Reads a file in which each line names the cells of one winning set, into the names and the
/// groups of `spec`. Throws InputError with the line's number.
void read_winning_lines(LineReader& in, GameSpec& spec, const Warn& warn);

}  // namespace posdb
