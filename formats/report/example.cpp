#include "formats/report/example.h"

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
  for (const std::string& move : moves)
    field += (field.empty() ? "" : " ") +
             (move.find_first_of(" \t\"'") == std::string::npos ? move : in_quotes(move));
  return field.find_first_of("=+-@") == 0 ? "'" + field : field;
}

}  // namespace

RowFormat parse_row_format(std::string_view text) {
  const std::string word = to_lower(text);
  if (word == "tsv") return RowFormat::Tsv;
  if (word == "csv") return RowFormat::Csv;
  if (is_among(word, {"jsonl", "json", "ndjson"})) return RowFormat::JsonLines;
  throw InputError(quote(text) + " is not tsv, csv or jsonl");
}

std::string ExampleWriter::join(const std::vector<std::string>& fields) const {
  const std::string_view special = format_ == RowFormat::Csv ? ",\"" : "\t\"";
  std::string line;
  for (const std::string& field : fields) {
    line += field.find_first_of(special) == std::string::npos ? field : in_quotes(field);
    line += special[0];
  }
  line.pop_back();
  return line;
}

std::optional<std::string> ExampleWriter::header() const {
  if (format_ == RowFormat::JsonLines) return std::nullopt;
  std::vector<std::string> names = {"position", "class"};
  if (with_moves_) names.insert(names.end(), {"to_move", "result", "best"});
  if (with_depth_) names.emplace_back("depth");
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
    return on_one_line(out);
  }
  std::vector<std::string> fields = {position, std::string(name(example.outcome))};
  if (with_moves_)
    fields.insert(fields.end(), {mover, std::string(name(example.result())), as_field(best)});
  if (with_depth_) fields.push_back(depth ? std::to_string(*depth) : "");
  return join(fields);
}

}  // namespace posdb
