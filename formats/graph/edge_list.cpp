// Edge lists: two names on a line, or one for a lone vertex, as scripts and spreadsheets write
// them.

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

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
  // Counts that do not fit may be of edges that are listed both ways, or of a file cut short.
  const auto is_edge = [](const EdgeRow& row) { return row.fields.size() > 1; };
  const bool listed_both_ways = 2LL * parse_natural(counts.edges).value_or(0) == std::ssize(body);
  if (counts_fit || (std::ranges::all_of(body, is_edge) &&
                     (counts.edges.empty() || listed_both_ways || !names.contains(first[0])))) {
    text.fail(*rows[0].line,
              "the first line may be counts or an edge; settle it with `graph_format` counted or "
              "`graph_format` edges");
  }
}

/// SNAP says `# Nodes: 5 Edges: 4`, and leaves out vertices that have no edge.
void check_promised_vertices(const GraphText& text, int found) {
  for (const GraphText::Line& comment : text.comments()) {
    const auto parts = words(comment.text, "# \t");
    if (parts.size() > 1 && parts[0] == "Nodes:" &&
        parse_natural(parts[1]).value_or(found) != found)
      text.doubt(comment, fmt::format("this promises {} vertices, but the edges name {}; give each "
                                      "lone vertex a line of its own, or, to take only those named",
                                      parts[1], found));
  }
}

/// Further columns must be weights. Otherwise this is some other kind of file.
void refuse_other_shapes(const EdgeRows& rows, const GraphText& text) {
  const auto is_wide = [](const EdgeRow& row) { return row.fields.size() > 2; };
  const auto wide = std::ranges::find_if(rows, is_wide);
  if (wide == rows.end()) return;
  const auto is_weighted = [](const EdgeRow& row) {
    // NetworkX puts a weight in braces, so there a third field is part of a name.
    return row.is_weighted() && !row.line->text.ends_with('}');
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
  // A weight such as 2.0 has lost its point by now.
  const auto may_end_in_vertices = [](const EdgeRow& row) {
    const std::string& line = row.line->text;
    return all_digits(row.fields[1]) && all_digits(row.fields[2]) &&
           line.find('.') != line.size() - 2;
  };
  if (std::ranges::all_of(rows, may_end_in_vertices)) {
    text.doubt(*wide->line,
               "the third column may be weights or vertices; head two of the columns 'source' and "
               "'target', or, if the first two are the edge");
  }
}

/// LGL's names may look like comments.
void doubt_lone_vertices(const EdgeRows& rows, const GraphText& text) {
  const auto is_lone = [](const EdgeRow& row) { return row.fields.size() == 1; };
  if (!text.comments().empty() && text.comments()[0].text.starts_with('#') &&
      std::ranges::all_of(rows, is_lone))
    text.doubt(text.comments()[0],
               "no line is an edge, so this may name a vertex of LGL; if so, give `graph_format` "
               "lgl; if it is a comment");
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

/// Takes off the counts, and adds the lone vertices that they imply. Returns the count of vertices.
int apply_counts(EdgeRows& rows, const GraphText& text) {
  const GraphText::Line& line = *rows[0].line;
  const EdgeCounts counts = counts_above(rows);
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(counts.rows));
  const int vertices = text.at(
      line, [&] { return parse_size(counts.vertices, "the number of vertices", 0, kMaxVertices); });
  const long long edges = parse_natural(counts.edges).value_or(-1);
  if (!counts.edges.empty() && edges != std::ssize(rows) && 2 * edges != std::ssize(rows))
    text.fail(line, fmt::format("this promises {} edges, but {} follow", quote(counts.edges),
                                rows.size()));
  for (EdgeRow& row : rows) row.fields.resize(std::min<std::size_t>(2, row.fields.size()));
  if (!std::ranges::all_of(rows, &EdgeRow::is_numeric)) return vertices;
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
  return vertices;
}

NamedGraph graph_of_rows(const EdgeRows& rows, const GraphText& text) {
  GraphBuilder graph;
  for (const EdgeRow& row : rows) {
    text.at(*row.line, [&] {
      const int v = graph.mention(row.fields[0]);
      if (row.fields.size() > 1) graph.add_edge(v, graph.mention(row.fields[1]));
    });
  }
  check_promised_vertices(text, graph.size());
  return text.as("an edge list", [&] { return graph.finish_edge_list(text); });
}

}  // namespace

NamedGraph read_edge_list(const GraphText& text) {
  EdgeRows rows = split_edge_rows(text);
  const EdgeHeader header = take_edge_header(rows, text);
  if (rows.empty()) text.fail("has a header, but no vertex");
  if (!text.is_assumed()) return graph_of_rows(rows, text);
  if (header == EdgeHeader::None) refuse_possible_counts(rows, text);
  if (header != EdgeHeader::NamesColumns) refuse_other_shapes(rows, text);
  refuse_doubtful_names(rows, text);
  if (header == EdgeHeader::None) {
    doubt_lone_vertices(rows, text);
    doubt_first_row(rows, text);
  }
  return graph_of_rows(rows, text);
}

NamedGraph read_counted_edges(const GraphText& text) {
  EdgeRows rows = split_edge_rows(text);
  const int vertices = apply_counts(rows, text);
  NamedGraph named = graph_of_rows(rows, text);
  if (named.graph.size() != vertices) {
    text.fail(text.lines()[0], fmt::format("this promises {} vertices, but the edges name {}",
                                           vertices, named.graph.size()));
  }
  return named;
}

}  // namespace posdb
