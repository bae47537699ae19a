#include "formats/text/fields.h"

#include <algorithm>
#include <array>

#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

bool is_space(char c) { return kSpaces.find(c) != std::string_view::npos; }

/// The first place outside double quotes where `wanted(place)` holds.
template <class Wanted>
std::size_t find_unquoted(std::string_view text, Wanted wanted) {
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    quoted ^= text[i] == '"';
    if (!quoted && wanted(i)) return i;
  }
  return std::string_view::npos;
}

void check_field_count(std::size_t count) {
  if (count > kMaxFields)
    throw InputError("a line has more fields than the limit of " + std::to_string(kMaxFields));
}

}  // namespace

std::string plain_text(std::string_view line) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kPlain = {
      {{"\u00A0", " "},
       {"\u202F", " "},
       {"\u3000", " "},
       {"\u200B", ""},
       {"\u201C", "\""},
       {"\u201D", "\""},
       {"\u2018", "'"},
       {"\u2019", "'"},
       {"\u2026", "..."}}};
  if (std::ranges::none_of(line, [](char c) { return (c & 0x80) != 0; }))
    return std::string(trim(line, " "));
  std::string text;
  while (!line.empty()) {
    const auto* const fancy = std::ranges::find_if(
        kPlain, [&](const auto& pair) { return line.starts_with(pair.first); });
    text += fancy == kPlain.end() ? line.substr(0, 1) : fancy->second;
    line.remove_prefix(fancy == kPlain.end() ? 1 : fancy->first.size());
  }
  return std::string(trim(text, " "));
}

std::string_view strip_comment(std::string_view line) {
  if (trim(line).starts_with('%') || trim(line).starts_with("//")) return {};
  return line.substr(0, find_unquoted(line, [&](std::size_t i) {
                       return line[i] == '#' && (i == 0 || is_space(line[i - 1]));
                     }));
}

bool is_separator_note(std::string_view row) {
  return row.size() <= 5 && to_lower(row).starts_with("sep=");
}

char separator_of(std::string_view row) {
  row = trim(row);
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (find_unquoted(row, [&](std::size_t i) { return row[i] == separator; }) !=
        std::string_view::npos)
      return separator;
  }
  return ' ';
}

std::string take_quoted(std::string_view& rest) {
  const char mark = rest[0];
  std::string text;
  while (true) {
    const std::size_t end = rest.find(mark, 1);
    if (end == std::string_view::npos) throw InputError("a quote is not closed");
    text += rest.substr(1, end - 1);
    rest.remove_prefix(end + 1);
    if (!rest.starts_with(mark)) return text;
    text += mark;
  }
}

std::vector<std::string> split_fields(std::string_view row, char separator) {
  const std::string_view separators = separator == ' ' ? kSpaces : std::string_view(&separator, 1);
  const std::string_view padding = separator == '\t' ? " " : kSpaces;
  std::vector<std::string> fields;
  for (std::string_view rest = trim(row); !rest.empty();) {
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(padding)));
    const bool quoted = rest.starts_with('"') ||
                        (rest.starts_with('\'') && rest.find('\'', 1) != std::string_view::npos);
    std::string field = quoted ? take_quoted(rest) : "";
    const std::size_t end = std::min(rest.size(), rest.find_first_of(separators));
    field += rest.substr(0, end);
    fields.emplace_back(trim(field));
    check_field_count(fields.size());
    rest.remove_prefix(std::min(rest.size(), end + 1));
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

std::vector<std::string> split_columns(std::string_view row, char separator) {
  std::vector<std::string> fields = split_fields(row, separator);
  const std::size_t empty = separator == '\t' && !fields.empty() ? row.find_first_not_of('\t') : 0;
  check_field_count(empty + fields.size());
  fields.insert(fields.begin(), empty, "");
  return fields;
}

void refuse_empty_fields(std::string_view text) {
  const auto fields = split(text, ',');
  for (std::size_t i = 0; i + 1 < fields.size(); ++i) {
    if (trim(fields[i]).empty())
      throw InputError("nothing stands before comma " + std::to_string(i + 1));
  }
}

std::string as_word(std::string_view name) {
  const bool plain =
      name.find_first_of(" \t\"") == std::string_view::npos && !name.starts_with('\'');
  return plain ? std::string(name) : in_quotes(name);
}

std::string as_no_formula(std::string text) {
  return text.find_first_of("=+-@") == 0 ? "'" + text : std::move(text);
}

std::string echoed(std::string_view line) {
  std::string field(line);
  std::ranges::replace_if(field, is_space, ' ');
  // A spreadsheet looks past spaces, and takes quotes off.
  const std::string bare(trim(field, "\" "));
  return printable(as_no_formula(bare) == bare ? field : "'" + field);
}

std::string join_fields(const std::vector<std::string>& fields, char separator) {
  const std::string special = {separator, '"', '\n', '\r'};
  std::string line;
  for (const std::string& field : fields)
    line.append(field.find_first_of(special) == std::string::npos ? field : in_quotes(field))
        .push_back(separator);
  line.pop_back();
  return line;
}

std::string in_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace posdb
