#pragma once

#include "formats/notation/notation.h"
#include "formats/table/table_reader.h"
#include "tools/play/analysis.h"

// The JSON that the page draws from, so that it needs no rules of its own.

namespace posdb::web {

/// The sites along which the page draws a move's arrows; none if it has no route.
std::vector<int> route_of(const Move& move);

/// The shape of a game, its rules, and from a table its classes by stone count and its longest
/// win. A game that is searched has no `table`.
std::string outline_view(const Game& game, const Position& root, const TableReader* table);

/// A position's class, and every move of one side with its result.
std::string moves_view(const TableReader& table, const Notation& notation, const Position& position,
                       Side mover);

/// The same, as far as it is proved, and whether more is to come.
std::string moves_view(const play::Analysis& analysis, const Notation& notation);
/// The same for a position that breaks a rule.
std::string illegal_view(const Notation& notation, const Position& position, Side mover);

/// What `query --json --moves` gives, as far as it is proved.
std::string query_view(const play::Analysis& analysis, const Notation& notation, bool names_mover);

/// Each position that a list of moves passes through and the table, if there is one, holds; with
/// its side to move. Any other text is one step, at which `usual` is to move unless the text tells.
std::string steps_view(const TableReader* table, const Notation& notation,
                       const ParsedPosition& given, Side usual);

/// Why `mover` has no move on these sites. Throws InputError if they have one.
std::string refusal_view(const Game& game, const Position& position, Side mover,
                         const std::vector<int>& clicked);

}  // namespace posdb::web
