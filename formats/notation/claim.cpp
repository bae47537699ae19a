#include "formats/notation/claim.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/notation/hands.h"
#include "formats/notation/move_list.h"
#include "formats/notation/position_list.h"
#include "formats/text/attempt.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "generator/game/score.h"
#include "posdb/error.h"

namespace posdb {
namespace {

std::optional<Side> side_named(std::string_view word) {
  if (word == "left") return Side::Left;
  return word == "right" ? std::optional(Side::Right) : std::nullopt;
}

std::optional<Result> result_named(std::string_view word) {
  for (const Result result : {Result::Win, Result::Draw, Result::Loss}) {
    if (word == name(result)) return result;
  }
  return std::nullopt;
}

template <class Thing>
Thing expect(const std::optional<Thing>& thing, std::string_view field, const std::string& what) {
  if (!thing) throw InputError(quote(field) + " is not " + what);
  return *thing;
}

void add_moves(TurnClaim& claim, const Notation& notation, std::string_view field) {
  if (notation.site_named(field)) {
    claim.moves.emplace_back(field);
    return;
  }
  if (field.starts_with('\'') && field.find_first_of("=+-@") == 1) field.remove_prefix(1);
  for (std::string& move : split_fields(field, ' ')) claim.moves.push_back(std::move(move));
}

int depth_in(const std::string& field) {
  const double number =
      parse_decimal(field).value_or(-1);  // A data frame with gaps writes 3 as 3.0.
  if (number < 0 || number > 1e9 || number != std::floor(number))
    throw InputError(quote(field) + " is not a depth");
  return static_cast<int>(number);
}

std::optional<int> score_in(const std::string& field) {
  const std::optional<double> number = parse_decimal(field);
  if (!number || std::abs(*number) > 1e9 || *number != std::floor(*number)) return std::nullopt;
  return static_cast<int>(*number);
}

Result sign_of(double score) {
  if (score == 0) return Result::Draw;
  return score > 0 ? Result::Win : Result::Loss;
}

void take_result_from_score(TurnClaim& turn) {
  if (turn.score && !turn.result) turn.result = sign_of(*turn.score);
}

/// 1,000 could be one node or a thousand.
std::optional<std::uint64_t> nodes_in(const std::string& field) {
  const double number = parse_decimal(field).value_or(-1);
  if (number < 0 || number != std::floor(number) || field.find(',') != std::string::npos)
    return std::nullopt;
  return static_cast<std::uint64_t>(number);
}

void add_to_turn(TurnClaim& turn, const Notation& notation, std::string_view column,
                 const std::string& field) {
  const std::string word = to_lower(field);
  if (is_among(column, {"result", "value", "outcome"})) {
    const std::optional<double> number = parse_decimal(word);
    turn.result = number == 1 || number == 0 || number == -1
                      ? static_cast<Result>(*number)
                      : expect(result_named(word), field, "win, draw or loss");
  } else if (is_among(column, {"move", "moves", "best", "best_move"})) {
    add_moves(turn, notation, field);
  } else if (column == "depth" && !is_among(word, {"na", "nan"})) {
    turn.depth = depth_in(field);
  } else if (column.starts_with("depths.")) {
    turn.depths.emplace_back(column.substr(column.find('.') + 1), depth_in(field));
  } else if (column == "score" && has_scores(notation.game())) {
    turn.score = score_in(field);  // One such as 0.73 is some other measure.
  } else if (column.starts_with("scores.") && has_scores(notation.game())) {
    turn.scores.emplace_back(column.substr(column.find('.') + 1),
                             expect(score_in(field), field, "a score"));
  }
}

/// Such as "depth=5". Returns whether the word is one.
bool add_figure(Claim& claim, const Notation& notation, const std::string& word) {
  const std::string figure = word.substr(word.find('=') + 1);
  if (word.starts_with("nodes=")) {
    claim.nodes = expect(nodes_in(figure), word, "a count of nodes");
  } else if (word.starts_with("depth=")) {
    claim.own.depth = depth_in(figure);
  } else if (word.starts_with("score=")) {
    if (!has_scores(notation.game()))
      throw InputError("only Connect Four in normal play has scores; give depth=N instead");
    claim.own.score = expect(score_in(figure), word, "a score");
  } else {
    return false;
  }
  return true;
}

void add_named(Claim& claim, const Notation& notation, std::string_view column,
               const std::string& field) {
  const std::string word = to_lower(field);
  const bool is_verdict = is_among(column, {"result", "value", "class", "outcome"});
  const std::size_t dot = column.find('.');
  if (const auto side = side_named(column.substr(0, dot)); side && dot != std::string_view::npos) {
    add_to_turn(claim.turns[index(*side)], notation, column.substr(dot + 1), field);
  } else if (is_among(column, {"to_move", "side", "mover", "player"})) {
    claim.mover = expect(side_named(word), field, "left or right");
  } else if (is_verdict && word == "unknown") {
    claim.unknown = true;
  } else if (is_verdict && word == "illegal") {
    claim.outcome = Outcome::Illegal;
  } else if (column == "class" && word == "?") {
    return;  // Only the mover's result is known.
  } else if (column == "class" || (column == "outcome" && !result_named(word))) {
    claim.outcome = expect(class_named(word), field, "a class");
  } else if (column == "line") {
    claim.line = split_fields(field, ' ');
  } else if (column == "difficulty") {
    claim.difficulty = word;
  } else if (column == "nodes") {
    claim.nodes = nodes_in(word);
  } else if (is_among(column, {"seconds", "time"})) {
    claim.seconds = parse_decimal(word);  // A missing time is no wrong answer.
  } else {
    add_to_turn(claim.own, notation, column, field);
    claim.score_is_bare = claim.own.score.has_value();
  }
}

/// Such as "left win in 1: c1; in 3: a1 a2". Returns whether the field is one.
bool add_turn(Claim& claim, const Notation& notation, const std::string& field) {
  const std::size_t colon = field.find(':');
  const std::string head = to_lower(field.substr(0, colon));
  const auto parts = words(head);
  if (colon == std::string::npos || parts.size() < 2 || !side_named(parts[0])) return false;
  TurnClaim& turn = claim.turns[index(*side_named(parts[0]))];
  turn.result = expect(result_named(parts[1]), parts[1], "win, draw or loss");
  if (parts.size() > 2) turn.depth = depth_in(std::string(parts.back()));
  constexpr std::string_view kNextDepth = "; in ";
  std::optional<int> depth = turn.depth;
  for (std::size_t begin = colon; begin != std::string::npos;) {
    const std::size_t end = field.find(kNextDepth, begin);
    const std::size_t known = turn.moves.size();
    add_moves(turn, notation, trim(std::string_view(field).substr(0, end).substr(begin + 1)));
    for (std::size_t i = known; depth && i < turn.moves.size(); ++i)
      turn.depths.emplace_back(turn.moves[i], *depth);
    begin = field.find(':', end);
    if (end != std::string::npos)
      depth = depth_in(field.substr(0, begin).substr(end + kNextDepth.size()));
  }
  return true;
}

/// A member of a JSON object as a field. A list is its items in quotes, with spaces between.
std::string as_field(const nlohmann::json& value) {
  const auto plain = [](const nlohmann::json& item) {
    if (item.is_string()) return item.get<std::string>();
    return item.is_number() || item.is_boolean() ? item.dump() : "";
  };
  std::string field = plain(value);
  if (value.is_array()) {
    for (const auto& item : value) field += in_quotes(plain(item)) + " ";
  }
  return std::string(trim(field));
}

std::string column_name(std::string_view field) {
  std::string column = to_lower(field);
  std::ranges::replace_if(
      column, [](char c) { return c == ' ' || c == '-'; }, '_');
  return column;
}

/// The members of `left` and `right` become columns such as left.result.
void add_members(ClaimList::Row& row, const nlohmann::json& object,
                 const std::string& prefix = "") {
  for (const auto& [key, value] : object.items()) {
    const std::string column =
        prefix +
        (prefix.ends_with("depths.") || prefix.ends_with("scores.") ? key : column_name(key));
    if (value.is_object() && is_among(column, {"left", "right", "left.depths", "right.depths",
                                               "left.scores", "right.scores"})) {
      add_members(row, value, column + ".");
    } else {
      row.columns.push_back(column);
      row.fields.push_back(as_field(value));
    }
  }
}

}  // namespace

Claim read_claim(const Notation& notation, const std::vector<std::string>& fields) {
  Claim claim;
  for (const std::string& field : fields) {
    const std::string word = to_lower(field);
    const bool is_move = notation.names_move(field);
    if (side_named(word) && !claim.mover && claim.own.empty()) {
      claim.mover = side_named(word);
    } else if (result_named(word) && !claim.own.result) {
      claim.own.result = result_named(word);
    } else if (!is_move && (word == "illegal" || (claim.empty() && class_named(word)))) {
      claim.outcome = class_named(word).value_or(Outcome::Illegal);
    } else if (!is_move && word == "unknown") {
      claim.unknown = true;
    } else if (!is_move && word.starts_with("line:")) {
      claim.line = split_fields(field.substr(5), ' ');
    } else if (word != "-" && (is_move || !add_figure(claim, notation, word)) &&
               !add_turn(claim, notation, field)) {
      add_moves(claim.own, notation, field);
    }
  }
  take_result_from_score(claim.own);
  return claim;
}

std::optional<Claim> read_scores(const Notation& notation, const std::vector<std::string>& fields) {
  const Game& game = notation.game();
  if (!has_scores(game) || fields.empty() ||
      !std::ranges::all_of(fields, [](const std::string& field) {
        return has_only(field, "+-0123456789") && parse_decimal(field);
      }))
    return std::nullopt;
  const auto score = [&](std::size_t i) {
    return expect(score_in(fields[i]), fields[i], "a score");
  };
  Claim claim{.score_is_bare = true};
  constexpr std::size_t kScoreNodesAndTime = 3;
  if (fields.size() <= kScoreNodesAndTime) {
    claim.own.score = score(0);
    if (fields.size() > 1) claim.nodes = expect(nodes_in(fields[1]), fields[1], "a count of nodes");
  } else if (std::ssize(fields) == game.spec().board.columns) {
    constexpr int kFullColumn = -1000;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (score(i) == kFullColumn) continue;
      claim.own.scores.emplace_back(std::to_string(i + 1), score(i));
      claim.own.score = std::max(claim.own.score, std::optional(score(i)));
    }
  } else {
    throw InputError("it is neither one score, nor one for each column");
  }
  take_result_from_score(claim.own);
  return claim;
}

/// A column `moves` has best moves, or else those that were played. One move could be either, and
/// is the first in a file of answers, unless another column has those.
void ClaimList::take_history(Row& row) const {
  const std::size_t column = std::ranges::find(row.columns, "moves") - row.columns.begin();
  if (column >= row.columns.size() || column >= row.fields.size()) return;
  std::string& field = row.fields[column];
  const bool may_be_best = kind_ != Kind::Suite && std::ranges::count(row.columns, "best") == 0;
  if (may_be_best && notation_.names_move(field)) return;
  const auto played = attempt([&] { return notation_.read(field); });
  if (!played || played->position != row.position) return;
  row.turns = played->turns;
  if (!row.mover) row.mover = played->mover;
  field.clear();
}

/// Leaves the whole position in the first field.
void ClaimList::gather_position(Row& row, char separator) const {
  std::vector<std::string>& fields = row.fields;
  if (fields.empty() || (separator != ' ' && separator != ',')) return;
  const std::optional<std::size_t> with_hands = fields_up_to_hands(notation_, fields);
  const auto is_turn = [&](const std::string& word) {
    return notation_.names_move(word) || is_turn_word(word);
  };
  const auto end =
      with_hands
          ? fields.begin() + static_cast<std::ptrdiff_t>(*with_hands)
          : std::find_if_not(fields.begin() + 1, fields.end(), [&](const std::string& field) {
              return notation_.could_be_part(field) ||
                     std::ranges::all_of(split_moves(notation_, field), is_turn);
            });
  fields[0] = fmt::to_string(fmt::join(fields.begin(), end, " "));
  fields.erase(fields.begin() + 1, end);
}

std::optional<ClaimList::Row> ClaimList::read() {
  if (const std::optional<Scored> benchmark = scored(/*must_be_told=*/true)) {
    const auto& [moves, score] = *benchmark;
    const ParsedPosition given = notation_.read(moves);
    if (!given.mover) throw InputError("a score must follow the columns played");
    const Side mover = *given.mover;
    return Row{
        given,
        {"position", "to_move", "result", "score"},
        {moves, to_lower(name(mover)), std::string(name(sign_of(score))), fmt::to_string(score)}};
  }
  const std::string text = plain_text(ListReader::row());
  Row row{{}, columns_};
  if (text.starts_with('{')) {
    row.columns.clear();
    const auto object = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!object.is_object()) throw InputError("it is not a JSON object");
    add_members(row, object);
  } else {
    const std::string_view content = without_comment(text);
    if (is_separator_note(trim(content))) return std::nullopt;
    char separator = header_                       ? header_->separator
                     : starts_with_pasted(content) ? '\t'
                                                   : separator_of(notation_.game(), content);
    if (columns_.empty() && separator == ',' && notation_.has_commas() &&
        content.find('"') == std::string_view::npos && !content.empty() && is_digit(content[0]))
      separator = ' ';
    row.fields = split_columns(notation_.game(), content, separator);
    if (row.fields.empty()) return std::nullopt;
    if (const auto column = position_column(notation_, row.fields)) {
      columns_.resize(row.fields.size());
      std::ranges::transform(row.fields, columns_.begin(), column_name);
      header_ = {*column, separator};
      return std::nullopt;
    }
    if (columns_.empty()) row.fields = split_fields(notation_.game(), content, separator);
    if (columns_.empty() && kind_ == Kind::Suite) gather_position(row, separator);
  }
  const std::size_t column =
      std::ranges::find_if(row.columns, names_position_column) - row.columns.begin();
  if (column >= row.fields.size()) throw InputError("it has no position");
  static_cast<ParsedPosition&>(row) = parse_listed(notation_, row.fields[column]);
  take_history(row);
  return row;
}

Claim ClaimList::claim(const Row& row) const {
  Claim claim = row.columns.empty()
                    ? read_claim(notation_, {row.fields.begin() + 1, row.fields.end()})
                    : Claim{};
  // Beside a temperature, `value` is a value such as 1/2, and no name for the result.
  const bool has_game_value = std::ranges::count(row.columns, "temperature") > 0;
  for (std::size_t i = 0; !row.columns.empty() && i < row.fields.size(); ++i) {
    const std::string& column = row.columns[std::min(i, row.columns.size() - 1)];
    if (!row.fields[i].empty() && !(has_game_value && column == "value"))
      add_named(claim, notation_, column, row.fields[i]);
  }
  take_result_from_score(claim.own);
  return claim;
}

}  // namespace posdb
