#pragma once

#include "formats/notation/notation.h"
#include "formats/table/table_reader.h"

// The JSON that the page draws from, so that it needs no rules of its own.

namespace posdb::web {

/// The sites along which the page draws a move's arrows; none if it has no route.
std::vector<int> route_of(const Move& move);

/// The shape of a game, its rules, and its classes by stone count.
std::string outline_view(const TableReader& table);

/// A position's class, and every move of one side with its result.
std::string moves_view(const TableReader& table, const Notation& notation, const Position& position,
                       Side mover);

/// Each position that a list of moves passes through and the table holds, with its side to move.
/// Any other text is one step, at which `usual` is to move unless the text tells.
std::string steps_view(const TableReader& table, const Notation& notation,
                       const ParsedPosition& given, Side usual);

/// Why `mover` has no move on these sites. Throws InputError if they have one.
std::string refusal_view(const Game& game, const Position& position, Side mover,
                         const std::vector<int>& clicked);

}  // namespace posdb::web
