#include "formats/report/answer.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/text/json.h"
#include "formats/text/strings.h"
#include "generator/error.h"

namespace posdb {
namespace {

std::vector<std::string> best_move_names(const Oracle& oracle, const Notation& notation,
                                         const Position& position, Side side) {
  std::vector<std::string> names;
  for (const Move move : best_moves(oracle, position, side))
    names.push_back(notation.spell(position, move));
  return names;
}

std::string_view result_name(Outcome outcome, Side side) {
  return outcome == Outcome::Illegal ? name(outcome) : name(result_for(outcome, side));
}

std::string json_answer(const Oracle& oracle, const Notation& notation, const Position& position,
                        Outcome outcome, const AnswerStyle& style) {
  JsonObject out;
  out.text("position", notation.spell(position)).text("class", name(outcome));
  if (style.to_move) {
    const Side side = mover(*style.to_move, oracle.game(), position);
    out.text("to_move", to_lower(name(side))).text("result", result_name(outcome, side));
  }
  if (style.moves && outcome != Outcome::Illegal) {
    for (const Side side : kSides) {
      JsonObject turn;
      turn.text("result", result_name(outcome, side))
          .texts("best", best_move_names(oracle, notation, position, side));
      out.object(to_lower(name(side)), turn);
    }
  }
  return out.str();
}

}  // namespace

ToMove parse_to_move(std::string_view text) {
  const std::string word = to_lower(text);
  if (word == "left") return ToMove::Left;
  if (word == "right") return ToMove::Right;
  if (word == "auto") return ToMove::Auto;
  throw InputError(fmt::format("{} is not left, right or auto", quote(text)));
}

Side mover(ToMove to_move, const Game& game, const Position& position) {
  if (to_move == ToMove::Auto) return game.side_to_move(position);
  return to_move == ToMove::Left ? Side::Left : Side::Right;
}

std::string answer(const Oracle& oracle, const Notation& notation, const Position& position,
                   Outcome outcome, const AnswerStyle& style) {
  if (style.json) return json_answer(oracle, notation, position, outcome, style);
  std::string line = notation.spell(position).append("\t").append(name(outcome));
  if (style.to_move)
    line.append("\t").append(result_name(outcome, mover(*style.to_move, oracle.game(), position)));
  if (style.moves && outcome != Outcome::Illegal) {
    for (const Side side : kSides) {
      line += fmt::format("\t{} {}:", to_lower(name(side)), result_name(outcome, side));
      for (const std::string& move : best_move_names(oracle, notation, position, side))
        line += " " + move;
    }
  }
  return line;
}

std::string refusal(std::string_view input, std::string_view reason, const AnswerStyle& style) {
  if (style.json)
    return JsonObject().text("position", input).text("class", "error").text("error", reason).str();
  std::string line(input);
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' '; }, ' ');  // Keep the columns.
  return line + "\terror";
}

}  // namespace posdb
