// The header of an edge list, and the column of row numbers that pandas and R put beside it.

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formats/graph/edge_rows.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

std::string heading(std::string name) {
  std::erase_if(name, [](char c) { return c == ' ' || c == '_'; });
  return to_lower(name);
}

/// The columns that a header row gives to the two ends of an edge.
std::optional<std::pair<std::size_t, std::size_t>> named_columns(
    const std::vector<std::string>& fields) {
  const auto column = [&](std::initializer_list<std::string_view> names) -> std::size_t {
    const auto is_named = [&](const std::string& name) { return is_among(heading(name), names); };
    return std::ranges::find_if(fields, is_named) - fields.begin();
  };
  const std::size_t from =
      column({"source", "from", "src", "node1", "vertex1", "sourceid", "fromnodeid"});
  const std::size_t to = column(
      {"target", "to", "dst", "dest", "destination", "node2", "vertex2", "targetid", "tonodeid"});
  if (from == fields.size() || to == fields.size()) return std::nullopt;
  return std::pair(from, to);
}

bool is_weight_heading(const std::string& name) {
  return is_among(heading(name), {"weight", "weights", "w", "value", "score", "cost", "length",
                                  "distance", "count"});
}

std::span<const EdgeRow> below_first(const EdgeRows& rows) { return std::span(rows).subspan(1); }

bool has_no_number(const EdgeRow& row) { return std::ranges::none_of(row.fields, is_table_number); }

/// Whether the first column counts the rows, from 0 or from 1.
bool counts_rows(std::span<const EdgeRow> rows) {
  int next = rows[0].fields[0] == "0" ? 0 : 1;
  return std::ranges::all_of(
      rows, [&](const EdgeRow& row) { return parse_natural(row.fields[0]) == next++; });
}

/// A matrix that is not square has labels down its side too.
void refuse_incidences(const EdgeRows& rows, const GraphText& text) {
  const auto is_bits = [](const EdgeRow& row) {
    return std::all_of(row.fields.begin() + 1, row.fields.end(),
                       [](const std::string& field) { return field == "0" || field == "1"; });
  };
  const auto is_labelled = [](const EdgeRow& row) { return !all_digits(row.fields[0]); };
  const auto body = below_first(rows);
  if ((body.size() > 2 && std::ranges::all_of(body, is_bits)) ||
      (rows[0].fields[0].empty() && std::ranges::any_of(body, is_labelled)))
    text.fail(*rows[0].line,
              "this table has labels on two sides, but is no square matrix of numbers with the "
              "same on both; if it lists edges, head two columns 'source' and 'target'");
}

/// The column of row numbers has an empty heading, or one such as `id`, or none at all. Returns
/// whether there was one, which shows that the first row is a header.
bool take_row_numbers(EdgeRows& rows, const GraphText& text) {
  std::vector<std::string>& header = rows[0].fields;
  const auto body = below_first(rows);
  if (body.empty() || header.size() < 2) return false;
  const auto is_wider = [&](const EdgeRow& row) { return row.fields.size() == header.size() + 1; };
  const bool unheaded = std::ranges::all_of(body, is_wider);
  if (unheaded) {
    const bool set_off =
        rows[0].line->indented != body[0].line->indented || body[0].line->text.starts_with('"');
    const bool may_be_weights = std::ranges::all_of(
        body, [](const EdgeRow& row) { return is_table_number(row.fields.back()); });
    const bool numbered =
        std::ranges::all_of(body, [](const EdgeRow& row) { return all_digits(row.fields[0]); });
    const bool is_header =
        has_no_number(rows[0]) || (set_off && header[0] == "0" && header[1] == "1");
    if (!is_header || (!numbered && (!set_off || may_be_weights))) return false;
    if (!set_off && may_be_weights) {
      if (!counts_rows(body)) return false;
      text.fail(*rows[0].line,
                "this header has one name too few, so the first column may be row numbers or the "
                "last one weights; name every column, as in 'id source target'");
    }
  } else {
    const bool named =
        is_among(heading(header[0]), {"id", "index", "edge", "edgeid", "unnamed:0", "row"});
    if (header.size() < 3 || named_columns(header) ||
        (!header[0].empty() && (!named || is_weight_heading(header[2]))))
      return false;
  }
  if (!named_columns(header)) refuse_incidences(rows, text);
  for (EdgeRow& row : std::span(rows).subspan(unheaded ? 1 : 0)) {
    if (row.fields.size() == 1) text.fail(*row.line, "this names no vertex");
    row.fields.erase(row.fields.begin());
  }
  return true;
}

/// What `gene1` and `gene2`, or `user_a` and `user_b`, have in common.
std::string stem_of_pair(const EdgeRow& row) {
  if (row.fields.size() < 2 || row.fields[0].size() < 2 || row.fields[1].empty()) return "";
  const std::string& one = row.fields[0];
  const std::string& other = row.fields[1];
  std::string stem = one.substr(0, one.size() - 1);
  const bool paired =
      is_among(to_lower(std::string{one.back(), other.back()}), {"12", "ab", "xy", "uv", "ij"});
  return paired && other == stem + other.back() ? stem : "";
}

bool first_names_return(const EdgeRows& rows) {
  const auto& first = rows[0].fields;
  return std::ranges::any_of(below_first(rows), [&](const EdgeRow& row) {
    const auto ends = std::span(row.fields).first(std::min<std::size_t>(2, row.fields.size()));
    return std::ranges::count(ends, first[0]) + std::ranges::count(ends, first[1]) > 0;
  });
}

/// Why the first row is a header, though it does not say which columns to take; or nothing.
std::string_view sign_of_header(const EdgeRows& rows, bool guess) {
  const EdgeRow& first = rows[0];
  const auto body = below_first(rows);
  if (has_no_number(first) && std::ranges::all_of(body, &EdgeRow::is_numeric))
    return "every other line is numbers";
  if (!guess || first_names_return(rows)) return "";
  const auto is_weighted = [](const EdgeRow& row) {
    return row.fields.size() == 3 && is_table_number(row.fields[2]);
  };
  if (first.fields.size() == 3 && has_no_number(first) && std::ranges::all_of(body, is_weighted))
    return "every other line has a weight";
  if (first.fields[0] == "0" && first.fields[1] == "1" &&
      std::ranges::none_of(body,
                           [](const EdgeRow& row) { return is_table_number(row.fields[0]); }) &&
      first.line->text.find(',') != std::string::npos)
    return "pandas numbers its columns so";
  const std::string stem = stem_of_pair(first);
  const auto is_alike = [&](const EdgeRow& row) {
    return !stem_of_pair(row).empty() || std::ranges::any_of(row.fields, [&](const auto& name) {
      return name.starts_with(stem);
    });
  };
  const bool telling = has_no_number(first) && (stem.size() > 2 || stem == "V" || stem == "X");
  return telling && std::ranges::none_of(body, is_alike) ? "its names are those of columns" : "";
}

/// A name with a separator in it would push the others along. Only weights may go without a
/// heading.
void refuse_wide_rows(const EdgeRows& rows, std::size_t columns, const GraphText& text) {
  const auto is_weighted = [](const EdgeRow& row) {
    return row.fields.size() == 1 || (row.fields.size() == 3 && is_table_number(row.fields[2]));
  };
  if (columns == 2 && std::ranges::all_of(rows, is_weighted)) return;
  for (const EdgeRow& row : rows) {
    for (std::size_t i = columns; i < row.fields.size(); ++i) {
      if (!row.fields[i].empty())
        text.fail(
            *row.line,
            "this has more fields than the header; quote any name that has a space or a comma");
    }
  }
}

void keep_columns(EdgeRows& rows, std::size_t from, std::size_t to, const GraphText& text) {
  const std::vector<std::string> header = rows[0].fields;
  std::erase_if(rows, [&](const EdgeRow& row) { return row.fields == header; });
  refuse_wide_rows(rows, header.size(), text);
  for (EdgeRow& row : rows) {
    const bool is_sum = row.fields.size() > 2 && is_among(heading(row.fields[0]), {"total", "sum"});
    row.fields.resize(std::max(row.fields.size(), header.size()));
    if (is_sum && row.fields[to].empty())
      text.fail(*row.line, "this looks like a row of totals; start it with # or remove it");
    if (row.fields[from].empty())
      text.fail(*row.line, "this names no vertex under " + quote(header[from]));
    row.fields = {row.fields[from], row.fields[to]};
    if (row.fields[1].empty()) row.fields.pop_back();
  }
}

}  // namespace

bool take_edge_header(EdgeRows& rows, const GraphText& text, bool guess) {
  constexpr std::size_t kMostRowsAbove = 4;
  const bool indexed = take_row_numbers(rows, text);
  for (std::size_t i = 0; i < std::min(rows.size(), kMostRowsAbove); ++i) {
    const auto columns = named_columns(rows[i].fields);
    if (!columns) continue;
    if (i > 0)
      text.fail(*rows[0].line,
                fmt::format("this stands above the header on line {}; start it with # or remove it",
                            rows[i].line->number));
    keep_columns(rows, columns->first, columns->second, text);
    return true;
  }
  const EdgeRow first = rows[0];
  if (rows.size() < 2 || first.fields.size() < 2) return false;
  if (guess && heading(first.fields[0]) == "id" &&
      is_among(heading(first.fields[1]), {"label", "name"}))
    text.fail(*first.line, "this header is of a table of nodes; give the table of edges");
  const std::string_view sign =
      indexed ? "it stands over row numbers" : sign_of_header(rows, guess);
  if (sign.empty()) {
    if (guess && !first.is_numeric() && !first_names_return(rows))
      text.warn(*first.line,
                "read as an edge, but it shares no name with another line; if it is a header, "
                "start it with #");
    return false;
  }
  text.warn(*first.line, fmt::format("taken for a header, as {}", sign));
  if (first.fields.size() == 3 && is_weight_heading(first.fields[0]) &&
      !is_weight_heading(first.fields[2])) {
    keep_columns(rows, 1, 2, text);
    return true;
  }
  rows.erase(rows.begin());
  return false;
}

}  // namespace posdb
