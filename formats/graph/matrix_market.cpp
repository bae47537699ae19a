// Matrix Market, as SuiteSparse and SciPy write it: a banner, a line of sizes, and the entries.

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formats/graph/readers.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// Some collections write it with one percent sign.
std::string market_banner(const GraphText& text) {
  for (const GraphText::Line& comment : text.comments()) {
    std::string banner = to_lower(trim(comment.text, "% "));
    if (comment.number < text.lines()[0].number && banner.starts_with("matrixmarket"))
      return banner;
  }
  return "";
}

/// A complex value has two parts, and a pattern's has none.
bool is_market_zero(std::span<const std::string> parts) {
  bool zero = !parts.empty();
  for (const std::string& part : parts) {
    if (!decimal_in(part)) throw InputError(quote(part) + " is not a number");
    zero &= decimal_in(part) == 0.0;
  }
  return zero;
}

}  // namespace

bool looks_like_matrix_market(const GraphText& text) { return !market_banner(text).empty(); }

NamedGraph read_matrix_market(const GraphText& text) {
  const std::string banner = market_banner(text);
  const auto says = [&](const char* word) { return banner.find(word) != std::string::npos; };
  const bool dense = says("array");
  const bool halved = says("symmetric") || says("hermitian");
  const int below = says("skew") ? 1 : 0;  // Where a halved array starts, from the diagonal.

  const GraphText::Line& head = text.lines()[0];
  const std::vector<std::string> sizes = fields_of(head);
  if (sizes.size() != (dense ? 2 : 3) || !std::ranges::all_of(sizes, all_digits))
    text.fail(head, "a Matrix Market file gives its rows, columns and, if sparse, entries here");
  if (sizes[0] != sizes[1])
    text.fail(head, fmt::format("a matrix of {} by {} is not square, so it is no adjacency matrix",
                                sizes[0], sizes[1]));
  const int size = text.at(
      head, [&] { return parse_size(sizes[0], "the number of vertices", 0, kMaxVertices); });
  const int in_array = halved ? (size - below) * (size - below + 1) / 2 : size * size;
  const int promised = dense ? in_array : parse_natural(sizes[2]).value_or(0);
  const auto entries = std::span(text.lines()).subspan(1);
  if (std::ssize(entries) != promised)
    text.fail(head,
              fmt::format("this promises {} entries, but {} follow", promised, entries.size()));

  GraphBuilder graph;
  graph.declare_numbers(size, 1);
  bool stored_zero = false;
  int row = halved ? below : 0;
  int column = 0;
  for (const GraphText::Line& line : entries) {
    text.at(line, [&] {
      const std::vector<std::string> parts = fields_of(line);
      const std::size_t indices = dense ? 0 : 2;
      if (parts.size() < std::max<std::size_t>(indices, 1) || parts.size() > indices + 2)
        throw InputError("this is no entry of a Matrix Market file");
      if (!dense) {
        row = parse_size(parts[0], "a row", 1, size) - 1;
        column = parse_size(parts[1], "a column", 1, size) - 1;
      }
      if (is_market_zero(std::span(parts).subspan(indices))) {
        stored_zero |= !dense;
      } else {
        halved ? graph.add_edge(row, column) : graph.add_arc(row, column);
      }
    });
    if (++row == size) {
      ++column;
      row = halved ? column + below : 0;
    }
  }
  if (stored_zero) text.warn("an entry whose value is 0 is not taken for an edge");
  return graph.finish(text);
}

}  // namespace posdb
