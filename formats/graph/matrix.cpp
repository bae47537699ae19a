// Adjacency matrices: bare, as rows of bits, or with the labels that pandas, R and Gephi add.

#include "formats/graph/matrix.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

struct LabelledMatrix {
  SquareMatrix matrix;
  std::vector<std::string> names;  ///< None if the file has no labels.
  bool labelled_twice = false;     ///< Alike, on the rows and on the columns.
};

/// R prints a matrix with labels such as [,1] and [1,].
std::vector<std::string> matrix_fields(const GraphText::Line& line) {
  const std::size_t label = line.text.starts_with('[') ? line.text.find(",]") : std::string::npos;
  std::vector<std::string> fields = fields_of(
      label == std::string::npos ? line : GraphText::Line{0, line.text.substr(label + 2)});
  if (fields.size() != 1 || fields[0].find_first_not_of("01") != std::string::npos) return fields;
  std::vector<std::string> bits;
  for (const char bit : fields[0].substr(0, kMaxVertices + 1)) bits.emplace_back(1, bit);
  return bits;
}

std::optional<LabelledMatrix> matrix_below(std::span<const GraphText::Line> rows,
                                           std::vector<std::string> header) {
  if (rows.empty() || std::ssize(rows) > kMaxVertices) return std::nullopt;
  const bool labelled = !header.empty() && matrix_fields(rows[0]).size() == rows.size() + 1;
  if (labelled && header.size() == rows.size() + 1) header.erase(header.begin());
  if (!header.empty() && header.size() != rows.size()) return std::nullopt;
  LabelledMatrix found{.names = std::move(header), .labelled_twice = labelled};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::vector<std::string> entries = matrix_fields(rows[i]);
    if (labelled && !entries.empty()) {
      found.labelled_twice &= entries[0] == found.names[i];
      // Rows with names of their own are other things than the columns.
      if (entries[0] != found.names[i] && !all_digits(entries[0])) return std::nullopt;
      entries.erase(entries.begin());
    }
    if (!found.matrix.add_row(entries, rows.size())) return std::nullopt;
  }
  return found;
}

std::optional<LabelledMatrix> find_matrix(const GraphText& text) {
  const std::span<const GraphText::Line> lines = text.lines();
  const GraphText::Line& first = lines[0];
  const auto rest = lines.subspan(1);
  if (auto bare = matrix_below(lines, {})) return bare;
  if (is_showg_title(first) || first.text.starts_with("[,1]") ||
      parse_natural(first.text) == std::ssize(rest))
    return matrix_below(rest, {});
  const std::vector<std::string> header = fields_of(first);
  return header.empty() ? std::nullopt : matrix_below(rest, header);
}

}  // namespace

bool SquareMatrix::add_row(const std::vector<std::string>& entries, std::size_t size) {
  if (entries.size() != size || rows_.size() == size) return false;
  std::vector<float>& row = rows_.emplace_back();
  for (const std::string& entry : entries) {
    const std::string word = to_lower(entry);
    const auto value = word == "true" ? 1.0 : word == "false" ? 0.0 : decimal_in(word);
    if (!value) return false;
    // Its size matters only as a sign of symmetry, so it is kept within what a float holds.
    row.push_back(*value == 0 ? 0 : static_cast<float>(std::clamp(std::abs(*value), 1e-30, 1e30)));
    bits_ &= *value == 0 || *value == 1;
  }
  return true;
}

bool SquareMatrix::is_symmetric() const {
  for (int v = 0; v < size(); ++v) {
    for (int w = 0; w < v; ++w) {
      if (rows_[v][w] != rows_[w][v]) return false;
    }
  }
  return true;
}

bool SquareMatrix::is_triangular() const {
  bool upper = true;
  bool lower = true;
  for (int v = 0; v < size(); ++v) {
    for (int w = 0; w <= v; ++w) {
      upper &= rows_[v][w] == 0;
      lower &= rows_[w][v] == 0;
    }
  }
  return upper || lower;
}

bool SquareMatrix::joins_all() const {
  for (int v = 0; v < size(); ++v) {
    for (int w = 0; w < v; ++w) {
      if (rows_[v][w] == 0 && rows_[w][v] == 0) return false;
    }
  }
  return true;
}

bool SquareMatrix::is_undirected() const { return is_symmetric() || is_triangular(); }

bool SquareMatrix::is_convincing() const {
  if (size() > 3 || (size() == 3 && bits_)) return is_undirected();
  bool looped = false;
  for (int v = 0; v < size(); ++v) looped |= rows_[v][v] != 0;
  return !looped && is_undirected() && (bits_ || size() == 3);
}

void SquareMatrix::add_edges(GraphBuilder& graph, const GraphText& text) const {
  if (!bits_ && size() > 2 && joins_all()) {
    text.doubt(
        "it joins every two vertices, so it may hold distances, or another mark for no edge; write "
        "0 for no edge, or, if the graph is complete");
  }
  const bool undirected = is_undirected();
  for (int v = 0; v < size(); ++v) {
    for (int w = 0; w < size(); ++w) {
      if (rows_[v][w] != 0) undirected ? graph.add_edge(v, w) : graph.add_arc(v, w);
    }
  }
}

bool is_showg_title(const GraphText::Line& line) {
  return line.text.starts_with("Graph ") && line.text.find(", order ") != std::string::npos;
}

bool looks_like_matrix(const GraphText& text) {
  const std::optional<LabelledMatrix> found = find_matrix(text);
  if (!found || (found->matrix.size() == 1 && !is_showg_title(text.lines()[0]))) return false;
  const SquareMatrix& matrix = found->matrix;
  // An edge has two columns too.
  const std::vector<std::string> first = fields_of(text.lines()[0]);
  const bool may_be_edges = matrix.size() < 3 && !found->labelled_twice &&
                            !is_showg_title(text.lines()[0]) && first.size() == 2 &&
                            first[0] != first[1];
  if (may_be_edges || matrix.is_convincing()) return !may_be_edges;
  if (found->labelled_twice) return matrix.size() > 3 || (matrix.size() == 3 && matrix.is_bits());
  if (matrix.is_bits() && matrix.size() > 2)
    text.fail(
        "this matrix is not symmetric, so it may be an incidence matrix; if it is the adjacency "
        "matrix of a directed graph, give `graph_format` matrix");
  return false;
}

NamedGraph read_matrix(const GraphText& text) {
  const std::optional<LabelledMatrix> found = find_matrix(text);
  if (!found) text.fail("an adjacency matrix must be a square of numbers");
  return text.as("an adjacency matrix", [&] {
    GraphBuilder graph;
    if (found->names.empty()) graph.declare_numbers(found->matrix.size(), 0);
    for (const std::string& name : found->names) graph.declare(name);
    found->matrix.add_edges(graph, text);
    return graph.finish(text);
  });
}

}  // namespace posdb
