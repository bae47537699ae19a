// The header of an edge list, and the column of row numbers that pandas and R put beside it.

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "formats/graph/edge_rows.h"
#include "formats/text/fields.h"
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

/// The column of row numbers has an empty heading, or one such as `index`, or none at all. Returns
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
    if (heading(header[0]) == "id")
      text.fail(*rows[0].line,
                "the column 'id' may hold row numbers or vertices; head the two columns of an edge "
                "'source' and 'target'");
  }
  if (!named_columns(header)) refuse_incidences(rows, text);
  for (EdgeRow& row : std::span(rows).subspan(unheaded ? 1 : 0)) {
    if (row.fields.size() == 1) text.fail(*row.line, "this names no vertex");
    row.fields.erase(row.fields.begin());
  }
  return true;
}

/// Joined files repeat their header, so a copy of the first row does not count.
bool first_names_return(const EdgeRows& rows) {
  const auto ends = [](const EdgeRow& row) {
    return std::span(row.fields).first(std::min<std::size_t>(2, row.fields.size()));
  };
  return std::ranges::any_of(below_first(rows), [&](const EdgeRow& row) {
    return row.fields != rows[0].fields &&
           std::ranges::find_first_of(ends(row), ends(rows[0])) != ends(row).end();
  });
}

/// Whether the first row is made of parts of other rows' names, as `a-b c` is over `a b-c`.
bool first_parts_return(const EdgeRows& rows) {
  const auto parts = [](const EdgeRow& row) { return words(row.line->text, "- \t,;\""); };
  std::set<std::string_view> missing;
  for (const std::string_view part : parts(rows[0])) missing.insert(part);
  for (const EdgeRow& row : below_first(rows)) {
    if (row.fields == rows[0].fields) continue;
    for (const std::string_view part : parts(row)) missing.erase(part);
  }
  return missing.empty();
}

/// Whether every row is like `left1 right1`. But `gene1 gene2` may head the names of genes.
bool rows_are_alike(const EdgeRows& rows) {
  const auto stems = [](const EdgeRow& row) {
    return std::pair(trim(row.fields.front(), "0123456789"), trim(row.fields.back(), "0123456789"));
  };
  const auto first = stems(rows[0]);
  return rows.size() > 1 && first.first != first.second && first.first != rows[0].fields[0] &&
         std::ranges::all_of(rows, [&](const EdgeRow& row) { return stems(row) == first; });
}

/// Whether the first row has words where all the others have numbers, and so is no edge like them.
bool heads_numbers(const EdgeRows& rows) {
  const auto body = below_first(rows);
  return has_no_number(rows[0]) &&
         (std::ranges::all_of(body, &EdgeRow::is_numeric) ||
          (rows[0].fields.size() == 3 && std::ranges::all_of(body, &EdgeRow::is_weighted) &&
           !first_names_return(rows)));
}

/// A name with a separator in it would push the others along. Only weights may go without a
/// heading.
void refuse_wide_rows(const EdgeRows& rows, std::size_t columns, const GraphText& text) {
  const auto fits = [](const EdgeRow& row) { return row.fields.size() == 1 || row.is_weighted(); };
  if (columns == 2 && std::ranges::all_of(rows, fits)) return;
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

EdgeHeader take_edge_header(EdgeRows& rows, const GraphText& text) {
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
    return EdgeHeader::NamesColumns;
  }
  const std::vector<std::string> first = rows[0].fields;
  if (rows.size() < 2 || first.size() < 2) return EdgeHeader::None;
  if (text.is_assumed() && heading(first[0]) == "id" &&
      is_among(heading(first[1]), {"label", "name"}))
    text.fail(*rows[0].line, "this header is of a table of nodes; give the table of edges");
  if (!indexed && !heads_numbers(rows)) return EdgeHeader::None;
  if (first.size() == 3 && (is_weight_heading(first[0]) || is_weight_heading(first[2]))) {
    const std::size_t from = is_weight_heading(first[2]) ? 0 : 1;
    keep_columns(rows, from, from + 1, text);
    return EdgeHeader::NamesColumns;
  }
  rows.erase(rows.begin());
  return EdgeHeader::Plain;
}

void doubt_first_row(const EdgeRows& rows, const GraphText& text) {
  const EdgeRow& first = rows[0];
  const bool by_networkx = first.line->text.ends_with('}') || first.line->text.starts_with('(');
  // A table with no rows still has its header.
  if (rows.size() == 1 && (separator_of(first.line->text) == ' ' || !text.comments().empty()))
    return;
  if (by_networkx || first.is_weighted() || first_names_return(rows) ||
      std::ranges::all_of(rows, &EdgeRow::is_numeric) || rows_are_alike(rows) ||
      first_parts_return(rows))
    return;
  text.doubt(*first.line,
             "this shares no name with another line, so it may be a header or a title; if so, "
             "start it with #; if it is part of the graph");
}

}  // namespace posdb
