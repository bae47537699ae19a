#pragma once

#include <optional>
#include <string>

#include "formats/notation/claim.h"
#include "formats/notation/notation.h"
#include "generator/game/oracle.h"

namespace posdb {

/// Who moves: a side, or whose turn it is if Left began.
enum class ToMove : std::uint8_t { Left, Right, Auto };

/// "left", "right" or "auto". Throws InputError.
ToMove parse_to_move(std::string_view text);

/// Auto goes by the moves that were given, and else by the stones. Throws InputError if it comes to
/// the stones, and they cannot tell.
Side mover(ToMove to_move, const Game& game, const Position& position,
           std::optional<Side> by_moves = std::nullopt);
inline Side mover(ToMove to_move, const Game& game, const ParsedPosition& given) {
  return mover(to_move, game, given.position, given.mover);
}
/// A side that the claim names comes first.
inline Side mover(const Claim& claim, ToMove usual, const Game& game, const ParsedPosition& given) {
  return claim.mover ? *claim.mover : mover(usual, game, given);
}

/// What an answer to a query holds, and how it is written.
struct AnswerStyle {
  bool json = false;
  bool moves = false;
  std::optional<ToMove> to_move;
};

/// The answer to a query, in words.
struct Answer {
  struct Turn {
    std::vector<std::string> best;
    std::optional<int> depth;
    std::vector<int> depths;  ///< With a depth: for each best move, what it is if that is played.
    std::vector<std::pair<std::string, int>>
        scores;  ///< In Connect Four with depths: likewise, for every move.
  };

  std::string position;
  Outcome outcome = Outcome::Illegal;
  Side mover = Side::Left;                       ///< If the style asks for one.
  std::optional<std::array<Turn, 2>> turns;      ///< For Left and for Right moving first.
  std::optional<std::vector<std::string>> line;  ///< Of best play.
  std::optional<std::uint64_t> nodes;            ///< If it was found by search.
  std::string reason;                            ///< In JSON, the rule that it breaks, if any.
  /// Whether only the mover's half of `outcome` and of `turns` is known.
  bool lacks_other_side = false;
  bool lacks_other_moves = false;  ///< Whether that is so at least of `turns`.
  std::optional<int> depth;        ///< The mover's, if the style asks for a mover.
  std::optional<int> score;        ///< Likewise, in Connect Four.
};

/// One line, without its ending.
std::string spell(const Answer& answer, const AnswerStyle& style);

/// What `side` can do in a legal position.
Answer::Turn look_up_turn(const Oracle& oracle, const Notation& notation, const Position& position,
                          Side side);

/// The answer for a position whose class is `outcome`.
Answer look_up(const Oracle& oracle, const Notation& notation, const ParsedPosition& asked,
               Outcome outcome, const AnswerStyle& style);
/// The same with only the mover's moves, for a style that asks for a mover.
Answer look_up_mover(const Oracle& oracle, const Notation& notation, const ParsedPosition& asked,
                     Outcome outcome, const AnswerStyle& style);

/// The two together.
inline std::string answer(const Oracle& oracle, const Notation& notation,
                          const ParsedPosition& asked, Outcome outcome, const AnswerStyle& style) {
  return spell(look_up(oracle, notation, asked, outcome, style), style);
}

/// The line for input that could not be read.
std::string refusal(std::string_view input, std::string_view reason, const AnswerStyle& style);

}  // namespace posdb
