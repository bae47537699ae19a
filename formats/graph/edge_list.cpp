// Edge lists: two names on a line, or one for a lone vertex, as scripts and spreadsheets write
// them.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/graph/graph_text.h"
#include "formats/text/fields.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

using Fields = std::vector<std::string>;

struct Row {
  const GraphText::Line* line;
  Fields fields;
};
using Rows = std::vector<Row>;

bool is_number(std::string_view text) {
  return std::ranges::any_of(text, is_digit) &&
         text.find_first_not_of("0123456789+-.,eE") == std::string_view::npos;
}
bool is_numeric(const Row& row) {
  return is_number(row.fields[0]) &&
         is_number(row.fields[std::min<std::size_t>(1, row.fields.size() - 1)]);
}

/// Drops the attributes that NetworkX appends, and quotes the tuples that it uses as names.
std::string without_python(std::string_view text) {
  if (text.ends_with('}')) text = trim(text.substr(0, text.find('{')), " \t,;");
  if (!text.starts_with('(')) return std::string(text);
  std::string quoted;
  for (const char c : text) quoted += c == '(' ? "\"(" : c == ')' ? ")\"" : std::string(1, c);
  return quoted;
}

Rows split_rows(const GraphText& text) {
  std::vector<std::string> plain;
  char separator = ' ';
  for (const auto& line : text.lines()) {
    plain.push_back(without_python(line.text));
    if (separator == ' ') separator = separator_of(plain.back());
  }
  Rows rows;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const auto& line = text.lines()[i];
    Fields fields = text.at(line, [&] { return split_fields(plain[i], separator); });
    // Tabs and spaces mix freely between numbers.
    if (separator == '\t' && std::ranges::all_of(words(plain[i]), is_number))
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

/// The columns that a header row gives to the two ends of an edge.
std::optional<std::pair<std::size_t, std::size_t>> named_columns(const Fields& fields) {
  const auto column = [&](std::initializer_list<std::string_view> names) -> std::size_t {
    const auto is_named = [&](std::string name) {
      std::erase_if(name, [](char c) { return c == ' ' || c == '_'; });
      return is_among(to_lower(name), names);
    };
    return std::ranges::find_if(fields, is_named) - fields.begin();
  };
  const std::size_t from =
      column({"source", "from", "src", "node1", "vertex1", "sourceid", "fromnodeid"});
  const std::size_t to = column(
      {"target", "to", "dst", "dest", "destination", "node2", "vertex2", "targetid", "tonodeid"});
  if (from == fields.size() || to == fields.size()) return std::nullopt;
  return std::pair(from, to);
}

/// Removes a header, and any title above it. Returns whether it said which columns to take.
bool take_header(Rows& rows, const GraphText& text) {
  constexpr std::size_t kMostRowsAbove = 4;
  for (std::size_t i = 0; i < std::min(rows.size(), kMostRowsAbove); ++i) {
    const auto columns = named_columns(rows[i].fields);
    if (!columns) continue;
    if (i > 0)
      text.fail(*rows[0].line,
                fmt::format("this stands above the header on line {}; start it with # or remove it",
                            rows[i].line->number));
    const Fields header = rows[0].fields;
    std::erase_if(rows, [&](const Row& row) { return row.fields == header; });
    for (Row& row : rows) {
      row.fields.resize(std::max(row.fields.size(), header.size()));
      row.fields = {row.fields[columns->first], row.fields[columns->second]};
      if (row.fields[1].empty()) row.fields.pop_back();
    }
    return true;
  }
  const auto is_words = [](const Row& row) { return std::ranges::none_of(row.fields, is_number); };
  if (rows.size() > 1 && rows[0].fields.size() > 1 && is_words(rows[0]) &&
      std::all_of(rows.begin() + 1, rows.end(), is_numeric)) {
    text.warn(*rows[0].line, "taken for a header, as every other line is numbers");
    rows.erase(rows.begin());
  }
  return false;
}

/// A first line such as `4 3` reads two ways if the rest of the file fits it as counts.
void refuse_possible_counts(const Rows& rows, const GraphText& text) {
  const Fields& first = rows[0].fields;
  if (rows.size() < 2 || first.size() > 2 || !std::ranges::all_of(first, all_digits)) return;
  std::set<std::string> names;
  for (std::size_t i = 1; i < rows.size(); ++i)
    names.insert(rows[i].fields.begin(),
                 rows[i].fields.begin() + (rows[i].fields.size() > 1 ? 2 : 1));
  const int vertices = parse_natural(first[0]).value_or(0);
  const bool in_range = std::ranges::all_of(
      names, [&](const std::string& name) { return parse_natural(name).value_or(0) <= vertices; });
  const bool counts_fit = first.size() == 1 ? vertices == std::ssize(names)
                                            : parse_natural(first[1]) == std::ssize(rows) - 1 &&
                                                  vertices >= std::ssize(names);
  if (in_range && counts_fit) {
    text.fail(*rows[0].line,
              "the first line may be counts or an edge; settle it with `graph_format` counted or "
              "`graph_format` edges");
  }
}

/// Further columns must be weights. Otherwise this is some other kind of file.
void refuse_other_shapes(const Rows& rows, const GraphText& text) {
  const auto is_wide = [](const Row& row) { return row.fields.size() > 2; };
  const auto wide = std::ranges::find_if(rows, is_wide);
  if (wide == rows.end()) return;
  const auto is_weighted = [](const Row& row) {
    return row.fields.size() == 3 && is_number(row.fields[2]);
  };
  const auto is_bits = [&](const Row& row) {
    return row.fields.size() == rows.size() &&
           std::ranges::all_of(row.fields,
                               [](const auto& field) { return field == "0" || field == "1"; });
  };
  if (!std::ranges::all_of(rows, is_weighted) || std::ranges::all_of(rows, is_bits)) {
    text.fail(*wide->line,
              "more than two names on a line, as in an adjacency list or matrix; if the first two "
              "are an edge, add the header 'source target' or give `graph_format` edges");
  }
  text.warn("the third column is taken for weights, and ignored");
}

void refuse_doubtful_names(const Rows& rows, const GraphText& text) {
  const bool mostly_numbers = 2 * std::ranges::count_if(rows, is_numeric) > std::ssize(rows);
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < std::min<std::size_t>(2, row.fields.size()); ++i) {
      const std::string& name = row.fields[i];
      const bool lone = row.fields.size() == 1;
      const bool run_together = lone ? name.find_first_of(" -:>,;") != std::string::npos &&
                                           !row.line->text.starts_with('"')
                                     : words(name).size() > 1 &&
                                           std::ranges::all_of(words(name), is_number) &&
                                           !name.starts_with('(');
      const bool punctuation = name.find_first_not_of("-<>=:`") == std::string::npos ||
                               name.starts_with('[') || name.ends_with(':');
      if (run_together || punctuation || (mostly_numbers && !is_number(name))) {
        text.fail(*row.line, fmt::format("{} does not look like one vertex of this graph; if it "
                                         "is, give `graph_format` edges",
                                         quote(name)));
      }
    }
  }
}

/// Takes off the counts, and adds the lone vertices that they imply.
void apply_counts(Rows& rows, const GraphText& text) {
  const Row counts = rows[0];
  rows.erase(rows.begin());
  const int vertices = text.at(*counts.line, [&] {
    return parse_size(counts.fields[0], "the number of vertices", 0, kMaxVertices);
  });
  if (counts.fields.size() > 1 && parse_natural(counts.fields[1]) != std::ssize(rows)) {
    text.warn(*counts.line,
              fmt::format("this promises {} edges, but {} follow", counts.fields[1], rows.size()));
  }
  for (Row& row : rows) row.fields.resize(std::min<std::size_t>(2, row.fields.size()));
  if (!std::ranges::all_of(rows, is_numeric)) return;
  const int first =
      std::ranges::any_of(rows,
                          [](const Row& row) { return std::ranges::count(row.fields, "0") > 0; })
          ? 0
          : 1;
  for (const Row& row : rows) {
    for (const std::string& name : row.fields)
      text.at(*row.line, [&] { return parse_size(name, "a vertex", first, first + vertices - 1); });
  }
  for (int v = first; v < first + vertices; ++v) rows.push_back({counts.line, {std::to_string(v)}});
}

}  // namespace

NamedGraph read_edge_list(GraphText& text, GraphFormat format) {
  Rows rows = split_rows(text);
  if (format == GraphFormat::CountedEdges) {
    apply_counts(rows, text);
  } else if (!take_header(rows, text) && format == GraphFormat::Auto) {
    refuse_possible_counts(rows, text);
    refuse_other_shapes(rows, text);
  }
  if (format == GraphFormat::Auto) refuse_doubtful_names(rows, text);
  if (rows.empty() && format != GraphFormat::CountedEdges) text.fail("has a header, but no vertex");

  NameList vertices(kMaxVertices);
  std::vector<std::vector<int>> edges;
  for (const Row& row : rows) {
    std::vector<int>& ends = edges.emplace_back();
    for (std::size_t i = 0; i < std::min<std::size_t>(2, row.fields.size()); ++i) {
      if (row.fields[i].empty()) text.fail(*row.line, "a vertex has no name");
      ends.push_back(text.at(*row.line, [&] { return vertices.add(row.fields[i]); }));
    }
    if (ends.size() == 2 && ends[0] == ends[1]) text.note_loop(*row.line);
  }
  std::vector<std::string> names =
      vertices.finish(edges, [&](const std::string& what) { text.warn(what); });
  return {Graph::joining(static_cast<int>(names.size()), edges), std::move(names), {}};
}

}  // namespace posdb
