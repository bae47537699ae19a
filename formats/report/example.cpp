#include "formats/report/example.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "formats/text/fields.h"
#include "formats/text/json.h"
#include "formats/text/strings.h"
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

ExampleWriter::ExampleWriter(const Oracle& oracle, RowFormat format, bool with_moves,
                             bool with_depth, bool with_difficulty)
    : oracle_(oracle),
      notation_(oracle.game()),
      format_(format),
      with_moves_(with_moves),
      with_depth_(with_moves && with_depth),
      with_difficulty_(with_difficulty),
      needs_quotes_(notation_.has_commas() || !is_bare_word(oracle.game().presentation().letters) ||
                    !std::ranges::all_of(oracle.game().spec().names, is_bare_word)) {
  const Game& game = oracle.game();
  const Position& start = game.start();
  for (int site = 0; site < game.sites() && !needs_quotes_ && !game.structure().pieces_move;
       ++site) {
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
  if (with_moves_) names.insert(names.end(), {"to_move", "result", "best"});
  if (with_depth_) names.emplace_back("depth");
  if (with_difficulty_) names.emplace_back("difficulty");
  return join(names);
}

std::string ExampleWriter::row(const Example& example) const {
  const std::string position = notation_.spell(example.position);
  const std::string mover = to_lower(name(example.mover));
  const std::optional<int> depth =
      with_depth_ ? oracle_.depth(example.position, example.mover) : std::nullopt;
  std::vector<std::string> best;
  for (const auto& [move, result] : example.options) {
    if (result == example.result()) best.push_back(notation_.spell(example.position, move));
  }
  if (format_ == RowFormat::JsonLines) {
    Json out;
    out["position"] = position;
    out["class"] = name(example.outcome);
    if (with_moves_) {
      out["to_move"] = mover;
      out["result"] = name(example.result());
      out["best"] = best;
    }
    if (depth) out["depth"] = *depth;
    if (with_difficulty_) out["difficulty"] = example.difficulty;
    return on_one_line(out);
  }
  std::vector<std::string> fields = {position, std::string(name(example.outcome))};
  if (with_moves_)
    fields.insert(fields.end(), {mover, std::string(name(example.result())), as_field(best)});
  if (with_depth_) fields.push_back(depth ? std::to_string(*depth) : "");
  if (with_difficulty_) fields.emplace_back(example.difficulty);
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
  if (with_moves_) {
    const Result kept = example.result();
    begin_field(R"(","to_move":")");
    text += example.mover == Side::Left ? std::string_view("left") : std::string_view("right");
    begin_field(R"(","result":")");
    text += name(kept);
    begin_field(R"(","best":[)");
    const std::size_t states = oracle_.game().presentation().letters.size();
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
  in_json(with_moves_ ? "]" : "\"");
  if (with_depth_) {
    const std::optional<int> depth = oracle_.depth(example.position, example.mover);
    if (depth || !json) begin_field(R"(,"depth":)");
    if (depth) text += std::to_string(*depth);
  }
  if (with_difficulty_) {
    begin_field(R"(,"difficulty":")");
    text += example.difficulty;
    in_json("\"");
  }
  in_json("}");
}

std::string ExampleWriter::lines(std::span<const Example> examples) const {
  std::string text;
  text.reserve(examples.size() * (2 * oracle_.game().sites() + 24));
  for (const Example& example : examples) {
    needs_quotes_ ? void(text += row(example)) : add_unquoted(example, text);
    text += '\n';
  }
  return text;
}

}  // namespace posdb
