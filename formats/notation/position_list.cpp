// Lists of positions, one a row, as people and programs write them. The hard part is where a
// position ends, since commas and spaces stand both between columns and within positions: in
// `b2,a1,N+`, two fields are moves and the third is a further column. A header settles it; without
// one, the position is the fields from the first that could be part of one.

#include "formats/notation/position_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "formats/notation/hands.h"
#include "formats/notation/move_list.h"
#include "formats/notation/pasted.h"
#include "formats/text/attempt.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

bool is_class(std::string_view word) {
  return std::ranges::any_of(kClasses, [&](Outcome outcome) { return name(outcome) == word; });
}

std::string position_in_json(std::string_view text) {
  if (text.size() > Notation::kLongestPosition)
    throw InputError(fmt::format("a line of JSON is past the limit of {} MiB",
                                 Notation::kLongestPosition >> 20));
  auto object = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object() || !object["position"].is_string())
    throw InputError(R"(this is not a JSON object with a text under "position")");
  return object["position"];
}

/// A move among others keeps the quotes that it needs.
std::string joined(const Notation& notation, const std::vector<std::string>& fields,
                   std::size_t count, std::string_view gap) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i)
    text.append(i == 0 ? "" : gap)
        .append(notation.names_move(fields[i]) ? as_word(fields[i]) : fields[i]);
  return text;
}

}  // namespace

bool names_position_column(std::string_view field) {
  return is_among(to_lower(field), {"position", "positions", "pos", "board", "state"});
}

std::optional<std::size_t> position_column(const Notation& notation,
                                           const std::vector<std::string>& fields) {
  const auto column = std::ranges::find_if(fields, names_position_column);
  const bool starts_as_data =
      column != fields.begin() && fields[0].size() > 1 && notation.could_be_part(fields[0]);
  if (column == fields.end() || starts_as_data) return std::nullopt;
  return column - fields.begin();
}

ParsedPosition parse_listed(const Notation& notation, std::string_view text) {
  try {
    return notation.read(text);
  } catch (const InputError& error) {
    if (text.size() > Notation::kLongestPosition) throw;
    const std::string lower = to_lower(text);
    if (text == "[" || text.starts_with("[{"))
      throw InputError("a list in JSON must have one object on each line, and no brackets");
    if (text.starts_with('[') || is_board_link(notation.game().spec(), text)) throw;
    if (std::ranges::count_if(
            lower, [](char c) { return c > 'b' && c <= 'z' && c != 'x' && c != 'o'; }) < 2 ||
        std::ranges::any_of(words(text),
                            [&](auto word) { return notation.site_named(word).has_value(); }))
      throw;
    throw InputError(std::string(error.what()) + "; if this line is a title, start it with #");
  }
}

/// A header is known by its column names, never by failing to be a position.
bool PositionList::take_header(const std::vector<std::string>& fields, char separator) {
  const auto is_move = [&](const std::string& field) {
    return notation_.site_named(field).has_value();
  };
  if (std::ranges::all_of(fields, is_move)) return false;
  if (const auto column = position_column(notation_, fields);
      column && (!header_ || column == header_->column)) {
    if (fields.size() > 1 && separator != ' ') header_ = {*column, separator};
    return true;
  }
  // A column for each cell and then the class, as in the UCI Tic-Tac-Toe data.
  return is_among(to_lower(fields.back()), {"class", "outcome", "result", "label", "target"}) &&
         std::ssize(fields) > notation_.game().sites() &&
         (is_move(fields[0]) || !notation_.could_be_part(fields[0]));
}

/// How many of a row's fields are the position. The rest are further columns.
std::size_t PositionList::extent(const std::vector<std::string>& fields, char separator) const {
  const Game& game = notation_.game();
  if (const std::optional<std::size_t> count = fields_up_to_hands(notation_, fields)) return *count;
  const bool moves = !notation_.has_commas() && notation_.names_move(fields[0]);
  // Numbered moves, moves run together and names of several words must not be cut short either.
  if (!moves && (separator == ' ' || separator == ',') && !notation_.has_commas() &&
      to_lower(fields[0]) != "start" && !notation_.could_be_part(fields[0])) {
    if (separator == ',' && has_any(fields[0], "\n/|") &&
        attempt([&] { return notation_.grid().read(fields[0]); }))
      return 1;
    return fields.size() - static_cast<std::size_t>(fields.size() > 1 && is_class(fields.back()));
  }
  const bool firm = separator != ' ' && separator != ',';  // The notation itself has these two.
  const bool compound = fields[0].size() > 1 && !all_digits(fields[0]);
  if (fields.size() == 1 || (firm && !moves && (compound || game.sites() == 1))) return 1;
  const bool whole = notation_.has_commas()
                         ? fields[0].find(',') != std::string::npos
                         : std::ssize(fields[0]) >= game.sites() && is_class(fields[1]);
  if (!moves && compound && whole && separator != ' ') return 1;

  std::size_t count = 1;
  while (count < fields.size() && (notation_.could_be_part(fields[count]) ||
                                   (moves && !firm && is_turn_word(fields[count]))))
    ++count;
  // Cells are counted, but a list of moves could lose a mistyped one unnoticed.
  const bool are_cells =
      std::cmp_equal(count, game.sites()) &&
      std::all_of(fields.begin(), fields.begin() + game.sites(), [&](const std::string& field) {
        return notation_.grid().has_only_letters(field);
      });
  const bool may_be_cut = moves && !are_cells && count < fields.size() &&
                          !is_class(fields[count]) &&
                          (!firm || count > 1 || to_lower(fields[count]).starts_with("swap"));
  return may_be_cut ? fields.size() : count;
}

std::optional<ParsedPosition> PositionList::read() {
  const std::string_view line = row();
  // One field of cells, as in most long lists. No branch, so it vectorises.
  const auto is_plain = [](char c) {
    return static_cast<int>(c == 'X') | static_cast<int>(c == 'O') | static_cast<int>(c == '.') |
           static_cast<int>(c == '/');
  };
  const auto plain =
      std::transform_reduce(line.begin(), line.end(), std::size_t{0}, std::plus{}, is_plain);
  if (!line.empty() && plain == line.size() && !line.starts_with("//") && !header_)
    return notation_.read(line);
  const std::string text = plain_text(line);
  if (!header_ && notation_.site_named(text)) return parse(text);  // It may have any character.
  if (const std::optional<Scored> benchmark = scored(/*must_be_told=*/false))
    return parse(benchmark->moves);
  if (text.starts_with('{')) return notation_.read(position_in_json(text));
  const std::string_view content = without_comment(text);
  if (is_separator_note(trim(content))) return std::nullopt;
  if (starts_with_pasted(content)) {
    const std::string_view first = trim(content.substr(0, content.find('\t')));
    const bool is_link = is_board_link(notation_.game().spec(), first);
    return parse(is_link ? first.substr(0, first.find(' ')) : first);
  }
  const char separator = header_ ? header_->separator : separator_of(notation_.game(), content);
  std::vector<std::string> fields = split_columns(notation_.game(), content, separator);
  if (fields.empty() || take_header(fields, separator)) return std::nullopt;
  if (header_) return parse(header_->column < fields.size() ? fields[header_->column] : "");
  fields = split_fields(notation_.game(), content, separator);
  return parse(joined(notation_, fields, extent(fields, separator), separator == ' ' ? " " : ","));
}

}  // namespace posdb
