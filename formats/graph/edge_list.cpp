// Edge lists: two names on a line, or one for a lone vertex, as scripts and spreadsheets write
// them.

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "formats/graph/edge_rows.h"
#include "formats/graph/readers.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// `N`, `N M`, a matrix's `N N M`, or N and M on two lines.
struct EdgeCounts {
  std::string vertices;
  std::string edges;  ///< Or empty.
  std::size_t rows = 1;
};

EdgeCounts counts_above(const EdgeRows& rows) {
  const auto& first = rows[0].fields;
  if (first.size() > 1) return {first[0], first[first.size() == 3 && first[0] == first[1] ? 2 : 1]};
  const bool two_lines = rows.size() > 1 && rows[1].fields.size() == 1 &&
                         parse_natural(rows[1].fields[0]) == std::ssize(rows) - 2;
  return two_lines ? EdgeCounts{first[0], rows[1].fields[0], 2} : EdgeCounts{first[0]};
}

/// A first line such as `4 3` reads two ways if the rest of the file fits it as counts.
void refuse_possible_counts(const EdgeRows& rows, const GraphText& text) {
  const auto& first = rows[0].fields;
  const bool of_matrix = first.size() == 3 && first[0] == first[1];
  if ((first.size() > 2 && !of_matrix) || !std::ranges::all_of(first, all_digits)) return;
  const EdgeCounts counts = counts_above(rows);
  const auto body = std::span(rows).subspan(counts.rows);
  std::set<std::string> names;
  for (const EdgeRow& row : body)
    names.insert(row.fields.begin(), row.fields.begin() + (row.fields.size() > 1 ? 2 : 1));
  const int vertices = parse_natural(counts.vertices).value_or(0);
  const bool in_range = std::ranges::all_of(
      names, [&](const std::string& name) { return parse_natural(name).value_or(0) <= vertices; });
  if (body.empty() || !in_range || vertices < std::ssize(names)) return;
  const bool counts_fit = counts.edges.empty() ? vertices == std::ssize(names)
                                               : parse_natural(counts.edges) == std::ssize(body);
  if (counts_fit && (counts.rows == 2 || of_matrix))
    text.fail(*rows[0].line,
              "the file seems to start with counts; if so, give `graph_format` counted");
  if (counts_fit) {
    text.fail(*rows[0].line,
              "the first line may be counts or an edge; settle it with `graph_format` counted or "
              "`graph_format` edges");
  }
  const auto is_edge = [](const EdgeRow& row) { return row.fields.size() > 1; };
  const bool listed_both_ways = 2LL * parse_natural(counts.edges).value_or(0) == std::ssize(body);
  if (std::ranges::all_of(body, is_edge) &&
      (counts.edges.empty() || listed_both_ways || !names.contains(first[0])))
    text.warn(*rows[0].line, "read as part of the graph, but it may be a header of counts");
}

/// SNAP says `# Nodes: 5 Edges: 4`, and leaves out vertices that have no edge.
void check_promised_vertices(const GraphText& text, int found) {
  for (const GraphText::Line& comment : text.comments()) {
    const auto parts = words(comment.text, "# \t");
    if (parts.size() > 1 && parts[0] == "Nodes:" &&
        parse_natural(parts[1]).value_or(found) != found)
      text.warn(comment,
                fmt::format("this promises {} vertices, but the edges name {}", parts[1], found));
  }
}

/// Further columns must be weights. Otherwise this is some other kind of file.
void refuse_other_shapes(const EdgeRows& rows, const GraphText& text) {
  const auto is_wide = [](const EdgeRow& row) { return row.fields.size() > 2; };
  const auto wide = std::ranges::find_if(rows, is_wide);
  if (wide == rows.end()) return;
  const auto is_weighted = [](const EdgeRow& row) {
    // NetworkX puts a weight in braces, so there a third field is part of a name.
    return row.fields.size() == 3 && is_table_number(row.fields[2]) &&
           !row.line->text.ends_with('}');
  };
  const auto is_bits = [&](const EdgeRow& row) {
    return row.fields.size() == rows.size() &&
           std::ranges::all_of(row.fields,
                               [](const auto& field) { return field == "0" || field == "1"; });
  };
  if (!std::ranges::all_of(rows, is_weighted) || std::ranges::all_of(rows, is_bits)) {
    text.fail(
        *wide->line,
        "more than two names on a line, but no whole adjacency list or matrix; quote any name "
        "with a space, and in a table head two of the columns 'source' and 'target'");
  }
  text.warn(
      "the third column is taken for weights, and ignored; if it is not, head two of the columns "
      "'source' and 'target'");
}

void refuse_doubtful_names(const EdgeRows& rows, const GraphText& text) {
  const bool of_tuples = std::ranges::any_of(rows, [](const EdgeRow& row) {
    return row.fields.size() > 1 && row.fields[1].starts_with('(');
  });
  const bool mostly_numbers =
      2 * std::ranges::count_if(rows, &EdgeRow::is_numeric) > std::ssize(rows);
  for (const EdgeRow& row : rows) {
    for (std::size_t i = 0; i < std::min<std::size_t>(2, row.fields.size()); ++i) {
      const std::string& name = row.fields[i];
      const bool lone = row.fields.size() == 1;
      const bool run_together =
          lone ? name.find_first_of(" -:>,;") != std::string::npos &&
                     !row.line->text.starts_with('"') && !(of_tuples && name.starts_with('('))
               : words(name).size() > 1 && std::ranges::all_of(words(name), is_table_number) &&
                     !name.starts_with('(');
      const bool punctuation = name.find_first_not_of("-<>=:`") == std::string::npos ||
                               name.starts_with('[') || name.ends_with(':');
      const bool torn = std::ranges::count(name, '(') != std::ranges::count(name, ')');
      if (run_together || punctuation || torn) {
        text.fail(*row.line, fmt::format("{} does not look like one vertex; an edge list has two "
                                         "names on a line, and one kind of separator",
                                         quote(name)));
      }
      if (mostly_numbers && !is_table_number(name)) {
        const bool beside_number =
            !lone && &row != rows.data() && is_table_number(row.fields[1 - i]);
        text.fail(*row.line,
                  fmt::format("{} is a word among numbered vertices; {}", quote(name),
                              beside_number ? "if it is a vertex, give `graph_format` edges"
                                            : "if this is a note, start it with #"));
      }
    }
  }
}

/// Takes off the counts, and adds the lone vertices that they imply.
void apply_counts(EdgeRows& rows, const GraphText& text) {
  const GraphText::Line& line = *rows[0].line;
  const EdgeCounts counts = counts_above(rows);
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(counts.rows));
  const int vertices = text.at(
      line, [&] { return parse_size(counts.vertices, "the number of vertices", 0, kMaxVertices); });
  if (!counts.edges.empty() && parse_natural(counts.edges) != std::ssize(rows)) {
    text.warn(line,
              fmt::format("this promises {} edges, but {} follow", counts.edges, rows.size()));
  }
  for (EdgeRow& row : rows) row.fields.resize(std::min<std::size_t>(2, row.fields.size()));
  if (!std::ranges::all_of(rows, &EdgeRow::is_numeric)) return;
  const int first =
      std::ranges::any_of(
          rows, [](const EdgeRow& row) { return std::ranges::count(row.fields, "0") > 0; })
          ? 0
          : 1;
  for (const EdgeRow& row : rows) {
    for (const std::string& name : row.fields)
      text.at(*row.line, [&] { return parse_size(name, "a vertex", first, first + vertices - 1); });
  }
  for (int v = first; v < first + vertices; ++v) rows.push_back({&line, {std::to_string(v)}});
}

}  // namespace

NamedGraph read_edge_list(const GraphText& text, GraphFormat format) {
  EdgeRows rows = split_edge_rows(text);
  if (format == GraphFormat::CountedEdges) {
    apply_counts(rows, text);
  } else if (!take_edge_header(rows, text, format == GraphFormat::Auto) &&
             format == GraphFormat::Auto) {
    refuse_possible_counts(rows, text);
    refuse_other_shapes(rows, text);
  }
  if (format == GraphFormat::Auto) refuse_doubtful_names(rows, text);
  if (rows.empty() && format != GraphFormat::CountedEdges) text.fail("has a header, but no vertex");

  NameList vertices(kMaxVertices);
  std::vector<std::vector<int>> edges;
  bool looped = false;
  for (const EdgeRow& row : rows) {
    std::vector<int>& ends = edges.emplace_back();
    for (std::size_t i = 0; i < std::min<std::size_t>(2, row.fields.size()); ++i) {
      if (row.fields[i].empty()) text.fail(*row.line, "a vertex has no name");
      ends.push_back(text.at(*row.line, [&] { return vertices.add(row.fields[i]); }));
    }
    if (ends.size() == 2 && ends[0] == ends[1] && !std::exchange(looped, true))
      text.warn(*row.line, "a loop is ignored, and so is any later one");
  }
  std::vector<std::string> names =
      vertices.finish(edges, [&](const std::string& what) { text.warn(what); });
  check_promised_vertices(text, static_cast<int>(names.size()));
  return {Graph::joining(static_cast<int>(names.size()), edges), std::move(names), {}};
}

}  // namespace posdb
