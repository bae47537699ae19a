#include "formats/notation/list_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/notation/hands.h"
#include "formats/notation/pasted.h"
#include "formats/text/attempt.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::string_view kColumnEnds = ",;\t";
constexpr std::string_view kWordEnds = ",;\t ";

/// Where a field in quotes ends, if `from` is within it. A doubled quote does not end it.
std::size_t closing_quote(std::string_view text, std::size_t from) {
  std::size_t at = text.find('"', from);
  while (at != std::string_view::npos && text.substr(at).starts_with("\"\""))
    at = text.find('"', at + 2);
  return at;
}

bool ends_within_quotes(std::string_view text) {
  for (std::size_t at = 0; (at = text.find_first_not_of(' ', at)) != std::string_view::npos; ++at) {
    if (text[at] == '"') at = closing_quote(text, at + 1);
    if (at == std::string_view::npos) return true;
    at = text.find_first_of(kColumnEnds, at);
    if (at == std::string_view::npos) break;
  }
  return false;
}

/// None if the line cannot be split.
std::vector<std::string> fields_of_line(std::string_view line) {
  const std::string text = plain_text(line);
  const std::string_view content = strip_comment(text);
  return attempt([&] { return split_fields(content, separator_of(content)); })
      .value_or(std::vector<std::string>{});
}

/// The line above or below a block in Markdown: backticks, and perhaps a language, as in ```text.
bool is_fence(const Notation& notation, std::string_view line) {
  if (!line.starts_with("```") || notation.names_move(line)) return false;
  const std::string_view language =
      trim(line.substr(std::min(line.size(), line.find_first_not_of('`'))));
  return language.empty() || (has_only(language, "abcdefghijklmnopqrstuvwxyz") &&
                              language != "start" && !notation.could_be_part(language));
}

}  // namespace

std::optional<std::string_view> ListReader::next() {
  line_number_ = in_.line_number() + 1 - ahead_.size();
  if (ahead_.empty()) {
    const std::optional<std::string_view> line = in_.next();
    if (!line) return std::nullopt;
    row_ = *line;
  } else {
    row_ = std::move(ahead_.front());
    ahead_.pop_front();
  }
  if (has(row_, '"') && !row_.starts_with('{') && !row_.starts_with('[') &&
      ends_within_quotes(strip_comment(row_)))
    join_quoted_lines();
  note(ending_ = ending_of(row_));
  if (ending_ == Ending::Either && !std::exchange(has_looked_for_scores_, true)) {
    for (std::size_t i = 0; !has_scores_ && !has_rows_without_scores_ && peek(i) != nullptr; ++i)
      note(ending_of(ahead_[i]));
  }
  return row_;
}

/// A line after the row. Null at the end, far ahead, or if the writer is waiting for an answer.
const std::string* ListReader::peek(std::size_t index) {
  constexpr std::size_t kMostLines = 1000;
  constexpr std::size_t kLongestLine = 1 << 14;
  constexpr int kPatience = 1000;  // In milliseconds.
  if (index < ahead_.size()) return &ahead_[index];
  if (index >= kMostLines || (index > 0 && ahead_.back().size() > kLongestLine) ||
      in_.is_idle(kPatience))
    return nullptr;
  const std::optional<std::string_view> line = in_.next();
  return line ? &ahead_.emplace_back(*line) : nullptr;
}

/// A quote that does not close as a field's does is a slip, and takes no further line with it.
void ListReader::join_quoted_lines() {
  for (std::size_t last = 0; peek(last) != nullptr; ++last) {
    const std::string_view line = ahead_[last];
    const std::size_t end = closing_quote(line, 0);
    if (end == std::string_view::npos) continue;
    const std::string_view rest = trim(line.substr(end + 1), " ");
    if (!rest.empty() && !has(kColumnEnds, rest[0])) return;
    if (ends_within_quotes(rest)) continue;
    for (std::size_t i = 0; i <= last; ++i, ahead_.pop_front()) row_ += "\n" + ahead_.front();
    return;
  }
}

ListReader::Ending ListReader::ending_of(std::string_view line) const {
  if (header_ || !notation_.game().structure().has_gravity || !has_any(line, "123456789"))
    return Ending::None;
  const std::vector<std::string> fields = fields_of_line(line);
  if (fields.empty() || !all_digits(fields[0]) || fields[0][0] == '0') return Ending::None;
  if (fields.size() == 2 && parse_decimal(fields[1]))
    return notation_.names_move(fields[0]) && notation_.names_move(fields[1]) ? Ending::Either
                                                                              : Ending::Score;
  return std::ranges::all_of(fields, all_digits) ? Ending::Move : Ending::None;
}

void ListReader::note(Ending ending) {
  has_scores_ |= ending == Ending::Score;
  has_rows_without_scores_ |= ending == Ending::Move;
}

std::optional<ListReader::Scored> ListReader::scored(bool must_be_told) {
  if (ending_ != Ending::Score && ending_ != Ending::Either) return std::nullopt;
  const std::vector<std::string> fields = fields_of_line(row_);
  if (ending_ == Ending::Either) {
    if (has_scores_ == has_rows_without_scores_ && (has_scores_ || must_be_told))
      throw InputError(fmt::format(
          "this could be two columns, or one and a score; write {0}{1} for columns, or +{1} for a "
          "score",
          fields[0], fields[1]));
    if (!has_scores_) {
      read_as_moves_ = line_number_;
      return std::nullopt;
    }
  }
  if (read_as_moves_ > 0)
    throw InputError(fmt::format(
        "this ends in a score, but line {} was read as columns; write a score there with its sign",
        read_as_moves_));
  return Scored{fields[0], parse_decimal(fields[1]).value()};
}

/// How much of the text, from its start, is a board with # among its cells, as #..|..# is.
std::size_t ListReader::length_of_board(std::string_view text) const {
  const Game& game = notation_.game();
  if (!notation_.has_letters()) return 0;
  const bool can_fill = game.presentation().letters == ".X";
  const auto is_board = [&](std::string_view part) {
    const auto cells = std::ranges::count_if(part, [](char c) { return !has("|/, ", c); });
    const bool dots = has(part, '.');
    const bool stones = has_any(part, "XOxo");
    const bool gaps = has(part, ' ');
    if (cells == game.cells()) return dots || (can_fill && !stones);
    // One of the wrong size gets its error, unless it is a position that was commented out.
    if (part[0] != '#' || stones || (cells == game.cells() + 1 && (gaps || !can_fill)))
      return false;
    return gaps ? dots && has_any(part, "|/") : dots || has_any(part, "|/");
  };
  constexpr std::string_view kBoard = "#.-_XOxo|/, ";
  const std::string_view word = text.substr(0, text.find_first_of(kWordEnds));
  if (word.starts_with('#') && has_only(word, kBoard) && is_board(word)) return word.size();
  // A link of Hex may come without its site.
  if (const std::string_view link = text.substr(0, text.find_first_of(kSpaces));
      is_board_link(game.spec(), link) && has(link, ',') &&
      attempt([&] { return notation_.parse(link); }))
    return link.size();
  const std::string_view start = text.substr(0, text.find_first_not_of(kBoard));
  const bool ends_field =
      start.size() == text.size() || start.ends_with(',') || has(kColumnEnds, text[start.size()]);
  const std::string_view spaced = trim(start, ", ");
  return !spaced.empty() && (ends_field || text[0] == '#') && is_board(spaced) ? start.size() : 0;
}

bool ListReader::has_position(std::string_view text) const {
  const auto read = [&] {
    std::vector<std::string> fields = split_columns(notation_.game(), text, header_->separator);
    fields.resize(header_->column + 1);
    return notation_.parse(fields.back());
  };
  return attempt(read).has_value();
}

std::string_view ListReader::without_comment(std::string_view text) const {
  if (is_fence(notation_, trim(text))) return {};
  const auto comment_after = [&](std::size_t at) {
    return at + strip_comment(text.substr(at)).size();
  };
  std::size_t end = comment_after(0);
  if (end == text.size()) return text;
  if (const std::size_t board = length_of_board(text); board > end) end = comment_after(board);
  while (end < text.size()) {  // A vertex may be named #1.
    const std::size_t word_end = std::min(text.size(), text.find_first_of(kWordEnds, end));
    if (word_end == end || !notation_.names_move(text.substr(end, word_end - end))) break;
    end = comment_after(word_end);
  }
  const std::string_view content = text.substr(0, end);
  // So may a column before the position, such as a puzzle's number.
  if (!header_ || header_->column == 0 || has_position(content) || !has_position(text))
    return content;
  if (end > 0) return text;
  if (has_only(text.substr(0, text.find(' ')), "#%/")) return content;
  throw InputError(
      "this could be a comment or a row; start a comment with # and a space, or put the first "
      "field in quotes");
}

bool ListReader::starts_with_pasted(std::string_view content) const {
  const Game& game = notation_.game();
  const std::string_view first = trim(content.substr(0, content.find('\t')));
  if (header_ || notation_.names_move(first.substr(0, first.find_first_of(" ,;")))) return false;
  if (is_board_link(game.spec(), first) || (first.starts_with('[') && first.ends_with(']')))
    return true;
  const auto cells = std::ranges::count_if(first, [](char c) { return !has("|/ ", c); });
  return game.spec().board != Board{} && has_only(first, "XOxo._-#|/ ") && cells <= game.cells() &&
         first.find('|') < first.find('/');
}

}  // namespace posdb
