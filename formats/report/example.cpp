#include "formats/report/example.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "formats/text/fields.h"
#include "formats/text/json.h"
#include "formats/text/strings.h"
#include "generator/game/score.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// Names may be the user's, so one with a space is quoted, and a spreadsheet is kept from taking
/// the list for a formula.
std::string as_field(const std::vector<std::string>& moves) {
  std::string field;
  for (const std::string& move : moves) field += (field.empty() ? "" : " ") + as_word(move);
  return as_no_formula(field);
}

bool is_bare_word(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return c < 128 && (std::isalnum(c) != 0 || c == '.' || c == '_');
  });
}

}  // namespace

int Example::score() const { return score_of(position, result(), depth.value_or(0)); }

ExampleWriter::ExampleWriter(const Game& game, RowFormat format, const Columns& columns)
    : notation_(game),
      format_(format),
      columns_(columns),
      is_plain_(!columns.score && !columns.nodes && !columns.moves && !columns.value &&
                columns.result == columns.best && !notation_.has_commas() && !game.has_hands() &&
                is_bare_word(game.presentation().letters) &&
                std::ranges::all_of(game.spec().names, is_bare_word)) {
  const Position& start = game.start();
  for (int site = 0; site < game.sites() && is_plain_ && !game.structure().pieces_move; ++site) {
    for (std::size_t state = 0; state < game.presentation().letters.size(); ++state)
      single_moves_.push_back(notation_.spell(start, {site, static_cast<State>(state)}));
  }
}

RowFormat parse_row_format(std::string_view text) {
  const std::string word = to_lower(text);
  if (word == "tsv") return RowFormat::Tsv;
  if (word == "csv") return RowFormat::Csv;
  if (is_among(word, {"jsonl", "json", "ndjson"})) return RowFormat::JsonLines;
  if (word == "npz") return RowFormat::Npz;
  throw InputError(quote(text) + " is not tsv, csv, jsonl or npz");
}

std::string ExampleWriter::join(const std::vector<std::string>& fields) const {
  return join_fields(fields, format_ == RowFormat::Csv ? ',' : '\t');
}

std::optional<std::string> ExampleWriter::header() const {
  if (format_ == RowFormat::JsonLines) return std::nullopt;
  std::vector<std::string> names = {"position", "class"};
  if (columns_.result) names.insert(names.end(), {"to_move", "result"});
  if (columns_.best) names.emplace_back("best");
  if (columns_.depth) names.emplace_back("depth");
  if (columns_.score) names.emplace_back("score");
  if (columns_.difficulty) names.emplace_back("difficulty");
  if (columns_.nodes) names.emplace_back("nodes");
  if (columns_.moves) names.emplace_back("moves");
  if (columns_.value) names.insert(names.end(), {"value", "mean", "temperature"});
  return join(names);
}

std::vector<std::string> ExampleWriter::best_of(const Example& example) const {
  std::vector<std::string> best;
  for (const auto& [move, result] : example.options) {
    if (result == example.result()) best.push_back(notation_.spell(example.position, move));
  }
  return best;
}

std::string ExampleWriter::as_json(const Example& example) const {
  Json out;
  out["position"] = notation_.spell(example.position);
  out["class"] = example.has_class ? Json(name(example.outcome)) : Json();
  if (columns_.result) {
    out["to_move"] = to_lower(name(example.mover));
    out["result"] = name(example.result());
  }
  if (columns_.best) out["best"] = best_of(example);
  if (columns_.depth && example.depth) out["depth"] = *example.depth;
  if (columns_.score) out["score"] = example.score();
  if (columns_.difficulty) out["difficulty"] = example.difficulty;
  if (columns_.nodes && example.nodes) out["nodes"] = *example.nodes;
  if (columns_.moves && !example.moves.empty()) out["moves"] = example.moves;
  if (const auto& own = example.valuation)
    out.update({{"value", own->value}, {"mean", own->mean}, {"temperature", own->temperature}});
  return on_one_line(out);
}

std::string ExampleWriter::row(const Example& example) const {
  if (format_ == RowFormat::JsonLines) return as_json(example);
  const auto if_known = [](const auto& number) { return number ? std::to_string(*number) : ""; };
  std::vector<std::string> fields = {notation_.spell(example.position),
                                     std::string(example.has_class ? name(example.outcome) : "?")};
  if (columns_.result) {
    fields.push_back(to_lower(name(example.mover)));
    fields.emplace_back(name(example.result()));
  }
  if (columns_.best) fields.push_back(as_field(best_of(example)));
  if (columns_.depth) fields.push_back(if_known(example.depth));
  if (columns_.score) fields.push_back(std::to_string(example.score()));
  if (columns_.difficulty) fields.emplace_back(example.difficulty);
  if (columns_.nodes) fields.push_back(if_known(example.nodes));
  if (columns_.moves) fields.push_back(as_no_formula(example.moves));
  if (const auto& own = example.valuation)
    fields.insert(fields.end(),
                  {own->value, fmt::to_string(own->mean), fmt::to_string(own->temperature)});
  return join(fields);
}

void ExampleWriter::add_unquoted(const Example& example, std::string& text) const {
  const bool json = format_ == RowFormat::JsonLines;
  const auto begin_field = [&](std::string_view key) {
    json ? void(text += key) : text.push_back(format_ == RowFormat::Csv ? ',' : '\t');
  };
  const auto in_json = [&](std::string_view mark) {
    if (json) text += mark;
  };
  in_json(R"({"position":")");
  text += notation_.spell(example.position);
  begin_field(R"(","class":")");
  text += name(example.outcome);
  if (columns_.best) {
    const Result kept = example.result();
    begin_field(R"(","to_move":")");
    text += example.mover == Side::Left ? std::string_view("left") : std::string_view("right");
    begin_field(R"(","result":")");
    text += name(kept);
    begin_field(R"(","best":[)");
    const std::size_t states = notation_.game().presentation().letters.size();
    bool first = true;
    for (const auto& [move, result] : example.options) {
      if (result != kept) continue;
      if (!std::exchange(first, false)) text += json ? ',' : ' ';
      in_json("\"");
      move.is_single() && !single_moves_.empty()
          ? text += single_moves_[move.site() * states + move.to()]
          : text += notation_.spell(example.position, move);
      in_json("\"");
    }
  }
  in_json(columns_.best ? "]" : "\"");
  if (columns_.depth) {
    const std::optional<int> depth = example.depth;
    if (depth || !json) begin_field(R"(,"depth":)");
    if (depth) text += std::to_string(*depth);
  }
  if (columns_.difficulty) {
    begin_field(R"(,"difficulty":")");
    text += example.difficulty;
    in_json("\"");
  }
  in_json("}");
}

std::string ExampleWriter::lines(std::span<const Example> examples) const {
  std::string text;
  text.reserve(examples.size() * (2 * notation_.game().sites() + 24));
  for (const Example& example : examples) {
    is_plain_ ? add_unquoted(example, text) : void(text += row(example));
    text += '\n';
  }
  return text;
}

}  // namespace posdb
