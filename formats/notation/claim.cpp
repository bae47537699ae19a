#include "formats/notation/claim.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "formats/notation/position_list.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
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

std::optional<double> number_in(std::string text) {
  std::ranges::replace(text, ',', '.');
  double number = 0;
  const auto [end, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0),
                                            text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() && std::abs(number) < 1e12
             ? std::optional(number)
             : std::nullopt;
}

void add_moves(Claim& claim, const Notation& notation, std::string_view field) {
  if (notation.site_named(field)) {
    claim.moves.emplace_back(field);
    return;
  }
  if (field.starts_with('\'') && field.find_first_of("=+-@") == 1) field.remove_prefix(1);
  for (std::string& move : split_fields(field, ' ')) claim.moves.push_back(std::move(move));
}

void add_named(Claim& claim, const Notation& notation, std::string_view column,
               const std::string& field) {
  const std::string word = to_lower(field);
  if (is_among(column, {"to_move", "side", "mover", "player"})) {
    claim.mover = expect(side_named(word), field, "left or right");
  } else if (is_among(column, {"result", "value"}) || (column == "outcome" && result_named(word))) {
    const std::optional<double> number = number_in(word);
    claim.result = number == 1 || number == 0 || number == -1
                       ? static_cast<Result>(*number)
                       : expect(result_named(word), field, "win, draw or loss");
  } else if (is_among(column, {"class", "outcome"})) {
    claim.outcome =
        word == "illegal" ? Outcome::Illegal : expect(class_named(word), field, "a class");
  } else if (is_among(column, {"move", "moves", "best", "best_move"})) {
    add_moves(claim, notation, field);
  } else if (is_among(column, {"seconds", "time"})) {
    claim.seconds = number_in(word);  // A missing time is no wrong answer.
  }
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

}  // namespace

Claim read_claim(const Notation& notation, const std::vector<std::string>& fields) {
  Claim claim;
  for (const std::string& field : fields) {
    const std::string word = to_lower(field);
    if (side_named(word) && !claim.mover && !claim.result && claim.moves.empty()) {
      claim.mover = side_named(word);
    } else if (result_named(word) && !claim.result) {
      claim.result = result_named(word);
    } else if (claim.empty() && !notation.names_move(field) &&
               (class_named(word) || word == "illegal")) {
      claim.outcome = class_named(word).value_or(Outcome::Illegal);
    } else if (!word.starts_with("left ") && !word.starts_with("right ") && word != "-") {
      add_moves(claim, notation, field);
    }
  }
  return claim;
}

std::optional<ClaimList::Row> ClaimList::read(std::string_view line) {
  const std::string text = plain_text(line);
  Row row{.columns = columns_};
  if (text.starts_with('{')) {
    row.columns.clear();
    const auto object = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!object.is_object()) throw InputError("it is not a JSON object");
    for (const auto& [key, value] : object.items()) {
      row.columns.push_back(column_name(key));
      row.fields.push_back(as_field(value));
    }
  } else {
    const std::string_view content = strip_comment(text);
    if (is_separator_note(trim(content))) return std::nullopt;
    char separator = columns_.empty() ? separator_of(content) : separator_;
    // Heaps have commas of their own.
    if (columns_.empty() && separator == ',' && notation_.game().kind() == SiteKind::Heap &&
        content.find('"') == std::string_view::npos && !content.empty() && is_digit(content[0]))
      separator = ' ';
    row.fields = split_columns(content, separator);
    if (row.fields.empty()) return std::nullopt;
    if (position_column(notation_, row.fields)) {
      columns_.resize(row.fields.size());
      std::ranges::transform(row.fields, columns_.begin(), column_name);
      separator_ = separator;
      return std::nullopt;
    }
    if (columns_.empty()) row.fields = split_fields(content, separator);
  }
  const std::size_t column =
      std::ranges::find_if(row.columns, names_position_column) - row.columns.begin();
  if (column >= row.fields.size()) throw InputError("it has no position");
  row.position = parse_listed(notation_, row.fields[column]);
  return row;
}

Claim ClaimList::claim(const Row& row) const {
  if (row.columns.empty()) return read_claim(notation_, {row.fields.begin() + 1, row.fields.end()});
  Claim claim;
  for (std::size_t i = 0; i < row.fields.size(); ++i) {
    if (!row.fields[i].empty())
      add_named(claim, notation_, row.columns[std::min(i, row.columns.size() - 1)], row.fields[i]);
  }
  return claim;
}

}  // namespace posdb
