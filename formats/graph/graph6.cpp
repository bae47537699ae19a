#include "formats/graph/graph6.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

// Each character holds six bits, the highest first, plus 63.
constexpr int kBias = 63;
constexpr int kLongSize = 63;

int six_bits(char c) {
  if (c < '?' || c > '~')
    throw InputError(fmt::format("{} cannot be part of graph6", quote({&c, 1})));
  return c - kBias;
}

/// Takes the number of vertices off the front of `text`.
int take_size(std::string_view& text) {
  std::size_t digits = 1;
  for (; digits < 6 && text.starts_with('~'); digits = digits == 1 ? 3 : 6) text.remove_prefix(1);
  if (text.size() < digits) throw InputError("the graph6 text ends before its number of vertices");
  long long size = 0;
  for (const char c : text.substr(0, digits)) size = size << 6 | six_bits(c);
  text.remove_prefix(digits);
  if (size > kMaxVertices)
    throw InputError(fmt::format("{} vertices are too many; the limit is {}", size, kMaxVertices));
  return static_cast<int>(size);
}

std::string_view without_header(std::string_view text) {
  for (const std::string_view header : {">>graph6<<", ">>sparse6<<"}) {
    if (text.starts_with(header)) text.remove_prefix(header.size());
  }
  return text;
}

/// A list of steps: one bit that moves on to the next vertex, and then a vertex, to jump or join
/// to.
Graph parse_sparse(std::string_view text, const Warn& warn) {
  Graph graph(take_size(text));
  const std::size_t width = std::bit_width(static_cast<unsigned>(std::max(graph.size(), 1) - 1));
  std::size_t bit = 0;
  const auto take = [&](std::size_t bits) {
    int value = 0;
    for (; bits > 0; --bits, ++bit)
      value = 2 * value + (six_bits(text[bit / 6]) >> (5 - bit % 6) & 1);
    return value;
  };
  bool looped = false;
  for (int v = 0; bit + 1 + width <= 6 * text.size();) {
    const bool may_be_padding = 6 * text.size() - bit < 6;
    v += take(1);
    const int w = take(width);
    if (std::max(v, w) >= graph.size()) {
      if (may_be_padding) break;
      throw InputError(fmt::format("the sparse6 text names vertex {}, past its {}", std::max(v, w),
                                   counted(graph.size(), "vertex", "vertices")));
    }
    looped |= w == v;
    if (w < v) graph.add_edge(v, w);
    v = std::max(v, w);
  }
  if (looped) warn("a loop is ignored");
  return graph;
}

}  // namespace

bool looks_like_graph6(std::string_view text) {
  if (without_header(text) != text) return true;
  if (text.starts_with(':') || text.starts_with('&')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '?' && c <= '~'; });
}

bool is_graph6(std::string_view text) {
  if (!looks_like_graph6(text)) return false;
  try {
    parse_graph6(text, [](const std::string& /*warning*/) {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

Graph parse_graph6(std::string_view text, const Warn& warn) {
  text = without_header(text);
  if (text.starts_with(':')) return parse_sparse(text.substr(1), warn);
  if (text.starts_with('&'))
    throw InputError("this is digraph6, and the games need an undirected graph");
  Graph graph(take_size(text));
  const std::size_t length = (graph.size() * (graph.size() - 1) / 2 + 5) / 6;
  if (text.size() != length) {
    throw InputError(fmt::format("wrong length for graph6: {} need {} after the size, not {}",
                                 counted(graph.size(), "vertex", "vertices"),
                                 counted(length, "character"), text.size()));
  }
  std::size_t bit = 0;
  for (int w = 1; w < graph.size(); ++w) {
    for (int v = 0; v < w; ++v, ++bit) {
      if ((six_bits(text[bit / 6]) >> (5 - bit % 6) & 1) != 0) graph.add_edge(v, w);
    }
  }
  return graph;
}

std::string to_graph6(const Graph& graph) {
  const int size = graph.size();
  std::vector<int> digits = {size};
  if (size >= kLongSize) digits = {kLongSize, size >> 12, size >> 6 & 63, size & 63};
  std::size_t bit = 0;
  for (int w = 1; w < size; ++w) {
    for (int v = 0; v < w; ++v, ++bit) {
      if (bit % 6 == 0) digits.push_back(0);
      digits.back() |= static_cast<int>(graph.adjacent(v, w)) << (5 - bit % 6);
    }
  }
  std::string text;
  for (const int digit : digits) text += static_cast<char>(digit + kBias);
  return text;
}

}  // namespace posdb
