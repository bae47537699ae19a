// METIS: `N M [FORMAT [WEIGHTS]]`, and then a line of neighbours for each vertex, blank if it has
// none. The digits of FORMAT say whether there are sizes, weights of vertices and weights of edges.

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formats/graph/readers.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

GraphBuilder build_metis(const GraphText& text) {
  const GraphText::Line& head = text.lines()[0];
  std::vector<std::string> counts = fields_of(head);
  if (counts.size() < 2 || counts.size() > 4 || !std::ranges::all_of(counts, all_digits))
    text.fail(head, "METIS starts with the numbers of vertices and edges");
  counts.resize(4);
  const int format = parse_natural(counts[2]).value_or(0);
  if (format > 111 || counts[2].find_first_not_of("01") != std::string::npos)
    text.fail(head, "this is no format of METIS");
  const std::size_t weights = parse_natural(counts[3]).value_or(1);
  const std::size_t skipped = format / 100 + format / 10 % 10 * weights;
  const int size = text.at(
      head, [&] { return parse_size(counts[0], "the number of vertices", 0, kMaxVertices); });

  GraphBuilder graph;
  graph.declare_numbers(size, 1);
  const auto place = [&](const GraphText::Line& line) {
    const auto& comments = text.comments();
    return static_cast<std::ptrdiff_t>(line.number) -
           (std::ranges::lower_bound(comments, line.number, {}, &GraphText::Line::number) -
            comments.begin());
  };
  long long ends = 0;
  for (const GraphText::Line& line : std::span(text.lines()).subspan(1)) {
    const std::ptrdiff_t vertex = place(line) - place(head) - 1;
    if (vertex >= size) text.fail(line, "there are more lines than METIS's first one promises");
    const std::vector<std::string> parts = fields_of(line);
    for (std::size_t i = skipped; i < parts.size(); i += 1 + format % 10, ++ends) {
      graph.add_arc(static_cast<int>(vertex),
                    text.at(line, [&] { return parse_size(parts[i], "a vertex", 1, size); }) - 1);
    }
  }
  if (ends != 2LL * parse_natural(counts[1]).value_or(0) || !graph.is_mutual())
    text.fail(head, fmt::format("METIS must list {} edges, each at both its ends", counts[1]));
  return graph;
}

}  // namespace

/// Its counts and its symmetry are too much to fit by chance.
bool looks_like_metis(const GraphText& text) {
  if (text.has_extension(".metis")) return true;
  const auto rest = std::span(text.lines()).subspan(1);
  if (rest.empty() && !text.has_extension(".graph")) return false;
  try {
    build_metis(text);
  } catch (const InputError&) {
    return false;
  }
  const auto is_pair = [](const GraphText::Line& line) { return fields_of(line).size() == 2; };
  if (std::ranges::all_of(text.lines(), is_pair) && !text.has_extension(".graph"))
    text.fail(text.lines()[0],
              "this may be METIS, or edges under their counts; give `graph_format` metis or "
              "`graph_format` counted");
  return true;
}

NamedGraph read_metis(const GraphText& text) { return build_metis(text).finish(text); }

}  // namespace posdb
