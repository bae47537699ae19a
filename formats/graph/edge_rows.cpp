#include "formats/graph/edge_rows.h"

#include <algorithm>

#include "formats/text/fields.h"
#include "formats/text/strings.h"

namespace posdb {

std::string without_python(std::string_view text) {
  if (text.ends_with('}')) text = trim(text.substr(0, text.find('{')), " \t,;");
  std::string quoted;
  int depth = 0;
  for (const char c : text) {
    if (c == '(' && depth++ == 0) quoted += '"';
    quoted += c;
    if (c == ')' && --depth == 0) quoted += '"';
  }
  const bool tuple_is_second = text.ends_with(')') && text.find(" (") != std::string_view::npos &&
                               separator_of(text) == ',' && separator_of(quoted) == ' ' &&
                               text.find('"') == std::string_view::npos;
  return text.starts_with('(') || tuple_is_second ? quoted : std::string(text);
}

bool is_table_number(std::string_view text) {
  return std::ranges::any_of(text, is_digit) &&
         text.find_first_not_of("0123456789+-.,eE") == std::string_view::npos;
}

bool EdgeRow::is_numeric() const {
  return is_table_number(fields[0]) && is_table_number(fields[fields.size() > 1 ? 1 : 0]);
}

bool EdgeRow::is_weighted() const { return fields.size() == 3 && is_table_number(fields[2]); }

EdgeRows split_edge_rows(const GraphText& text) {
  std::vector<std::string> plain;
  char separator = ' ';
  for (const auto& line : text.lines()) {
    plain.push_back(without_python(line.text));
    if (separator == ' ') separator = separator_of(plain.back());
  }
  EdgeRows rows;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const auto& line = text.lines()[i];
    std::vector<std::string> fields =
        text.at(line, [&] { return split_fields(plain[i], separator); });
    // Tabs and spaces mix freely between numbers.
    if (separator == '\t' && std::ranges::all_of(words(plain[i]), is_table_number))
      fields = split_fields(plain[i], ' ');
    if (fields.empty()) text.fail(line, "this names no vertex");
    for (std::string& field : fields) {
      if (field.ends_with(".0") && all_digits(field.substr(0, field.size() - 2)))
        field.resize(field.size() - 2);
    }
    rows.push_back({&line, std::move(fields)});
  }
  return rows;
}

}  // namespace posdb
