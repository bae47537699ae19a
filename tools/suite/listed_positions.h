#pragma once

#include "formats/text/line_reader.h"
#include "tools/suite/filters.h"
#include "tools/suite/source.h"

namespace posdb::suite {

/// A user's positions, for `Selection::positions`. One whose mover cannot be told is there once for
/// each side. Throws InputError, with the line, for one that has no result; and OutOfMemory if they
/// take more than so many bytes.
std::vector<Candidate> read_positions(LineReader& in, const Source& source, ToMove to_move,
                                      std::size_t most_bytes);

}  // namespace posdb::suite
