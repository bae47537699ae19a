#include "formats/report/answer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/text/fields.h"
#include "formats/text/json.h"
#include "formats/text/strings.h"
#include "generator/game/score.h"
#include "posdb/error.h"

namespace posdb {
namespace {

std::string_view result_name(Outcome outcome, Side side) {
  return outcome == Outcome::Illegal ? name(outcome) : name(result_for(outcome, side));
}

/// With depths, first the moves that have the position's own, and then each other depth with its
/// moves.
std::string moves_in_text(const Answer::Turn& turn) {
  std::map<int, std::string> by_distance;
  for (std::size_t i = 0; i < turn.best.size(); ++i) {
    const int distance = turn.depth ? std::abs(turn.depths[i] - *turn.depth) : 0;
    std::string& text = by_distance[distance];
    if (text.empty() && distance > 0) text = fmt::format("; in {}:", turn.depths[i]);
    text += " " + as_word(turn.best[i]);
  }
  std::string all;
  for (const auto& [distance, text] : by_distance) all += text;
  return all;
}

bool has_turn(const Answer& answer, Side side) {
  return answer.turns && (side == answer.mover || !answer.lacks_other_moves);
}

std::string in_json(const Answer& answer, const AnswerStyle& style) {
  Json out;
  out["position"] = answer.position;
  out["class"] = answer.lacks_other_side ? Json() : Json(name(answer.outcome));
  if (!answer.reason.empty()) out["reason"] = answer.reason;
  if (style.to_move) {
    out["to_move"] = to_lower(name(answer.mover));
    out["result"] = result_name(answer.outcome, answer.mover);
    if (answer.depth) out["depth"] = *answer.depth;
    if (answer.score) out["score"] = *answer.score;
  }
  for (const Side side : kSides) {
    if (!has_turn(answer, side)) continue;
    const Answer::Turn& turn = (*answer.turns)[index(side)];
    Json& members = out[to_lower(name(side))];
    members["result"] = result_name(answer.outcome, side);
    members["best"] = turn.best;
    for (const auto& [move, score] : turn.scores) members["scores"][move] = score;
    if (!turn.depth) continue;
    members["depth"] = *turn.depth;
    members["depths"] = Json::object();
    for (std::size_t i = 0; i < turn.depths.size(); ++i)
      members["depths"][turn.best[i]] = turn.depths[i];
  }
  if (answer.line) out["line"] = *answer.line;
  if (answer.nodes) out["nodes"] = *answer.nodes;
  return on_one_line(out);
}

}  // namespace

ToMove parse_to_move(std::string_view text) {
  const std::string word = to_lower(text);
  if (word == "left") return ToMove::Left;
  if (word == "right") return ToMove::Right;
  if (word == "auto") return ToMove::Auto;
  throw InputError(fmt::format("{} is not left, right or auto", quote(text)));
}

Side mover(ToMove to_move, const Game& game, const Position& position,
           std::optional<Side> by_moves) {
  if (to_move == ToMove::Auto) return by_moves ? *by_moves : game.rules().side_to_move(position);
  return to_move == ToMove::Left ? Side::Left : Side::Right;
}

std::string spell(const Answer& answer, const AnswerStyle& style) {
  if (style.json) return in_json(answer, style);
  std::string line = answer.position;
  line.append("\t").append(answer.lacks_other_side ? "?" : name(answer.outcome));
  if (style.to_move) line.append("\t").append(result_name(answer.outcome, answer.mover));
  for (const Side side : kSides) {
    if (!has_turn(answer, side)) continue;
    const Answer::Turn& turn = (*answer.turns)[index(side)];
    line += fmt::format("\t{} {}{}:", to_lower(name(side)), result_name(answer.outcome, side),
                        turn.depth ? fmt::format(" in {}", *turn.depth) : "");
    line += moves_in_text(turn);
  }
  if (!answer.line) return line;
  line += "\tline:";
  for (const std::string& move : *answer.line) line += " " + as_word(move);
  return line;
}

Answer::Turn look_up_turn(const Oracle& oracle, const Notation& notation, const Position& position,
                          Side side) {
  Answer::Turn turn{.depth = oracle.depth(position, side)};
  for (const Move& move : best_moves(oracle, position, side)) {
    turn.best.push_back(notation.spell(position, move));
    if (turn.depth)
      turn.depths.push_back(depth_if_played(oracle, position, side, move).value_or(1));
  }
  if (!has_scores(oracle.game()) || !oracle.has_depths()) return turn;
  for (const Move& move : oracle.game().rules().moves(position, side))
    turn.scores.emplace_back(notation.spell(position, move),
                             -*score_of(oracle, after(position, move), opponent(side)));
  return turn;
}

Answer look_up_mover(const Oracle& oracle, const Notation& notation, const ParsedPosition& asked,
                     Outcome outcome, const AnswerStyle& style) {
  const Position& position = asked.position;
  Answer found{notation.spell(position), outcome};
  if (style.to_move) found.mover = mover(*style.to_move, oracle.game(), asked);
  if (outcome == Outcome::Illegal) {
    if (style.json) found.reason = notation.why_illegal(position);
    return found;
  }
  if (style.to_move && style.json) {
    found.depth = oracle.depth(position, found.mover);
    found.score = score_of(oracle, position, found.mover);
  }
  if (style.moves)
    found.turns.emplace()[index(found.mover)] =
        look_up_turn(oracle, notation, position, found.mover);
  return found;
}

Answer look_up(const Oracle& oracle, const Notation& notation, const ParsedPosition& asked,
               Outcome outcome, const AnswerStyle& style) {
  Answer found = look_up_mover(oracle, notation, asked, outcome, style);
  const Side other = opponent(found.mover);
  if (found.turns)
    (*found.turns)[index(other)] = look_up_turn(oracle, notation, asked.position, other);
  return found;
}

std::string refusal(std::string_view input, std::string_view reason, const AnswerStyle& style) {
  if (style.json) return on_one_line({{"position", input}, {"class", "error"}, {"error", reason}});
  return echoed(input) + "\terror";
}

}  // namespace posdb
