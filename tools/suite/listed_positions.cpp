#include "tools/suite/listed_positions.h"

#include <fmt/format.h>

#include "formats/notation/move_list.h"
#include "formats/notation/position_list.h"

namespace posdb::suite {
namespace {

std::vector<Candidate> candidates_for(const ParsedPosition& row, const Notation& notation,
                                      const Source& source, ToMove to_move) {
  const Game& game = source.game();
  if (!game.rules().legal(row.position))
    throw InputError("the position is illegal: " + notation.why_illegal(row.position));
  if (source.table() != nullptr) source.table()->check(row.position);
  if (to_move == ToMove::Auto && !row.mover && !game.rules().turn(row.position))
    return {{row.position, Side::Left}, {row.position, Side::Right}};
  const Side side = mover(to_move, game, row.position, row.mover);
  const bool is_played = row.mover ? side == row.mover && !row.turns.empty()
                                   : side == Side::Left && row.position == game.start();
  return {{row.position, side, is_played ? join_moves(notation, row.turns) : ""}};
}

}  // namespace

std::vector<Candidate> read_positions(LineReader& in, const Source& source, ToMove to_move,
                                      std::size_t most_bytes) {
  const Notation notation(source.game());
  PositionList list(notation, in);
  std::vector<Candidate> candidates;
  std::size_t bytes = 0;
  while (list.next()) {
    try {
      const std::optional<ParsedPosition> row = list.read();
      if (!row) continue;
      for (Candidate& candidate : candidates_for(*row, notation, source, to_move)) {
        bytes +=
            2 * sizeof(Candidate) + sizeof(State) * row->position.size() + candidate.moves.size();
        candidates.push_back(std::move(candidate));
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", list.where(), error.what()));
    }
    if (bytes > most_bytes)
      throw OutOfMemory(fmt::format(
          "{}: the positions so far fill their share of `memory`; raise it, or split the list",
          list.where()));
  }
  return candidates;
}

}  // namespace posdb::suite
