#pragma once

#include "formats/notation/notation.h"

namespace posdb::judge {

/// Moves that lead from the start to a position with this mover, as one line: `4453` in Connect
/// Four, where the start is an empty line; and otherwise `b2 a1`, or `start`. They are the `turns`
/// given, if those are plain moves that do. Throws InputError if none are found.
std::string history_of(const Notation& notation, const Position& position, Side mover,
                       const std::vector<std::string>& turns = {});

}  // namespace posdb::judge
