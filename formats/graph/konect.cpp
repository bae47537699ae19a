// KONECT: `% sym|asym|bip WEIGHTS`, perhaps `% EDGES N N`, and edges with a weight and a time.

#include <algorithm>

#include "formats/graph/readers.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

std::vector<std::string_view> konect_note(const GraphText& text, std::size_t index) {
  if (index >= text.comments().size() || !text.comments()[index].text.starts_with('%')) return {};
  return words(text.comments()[index].text, "% \t");
}

}  // namespace

bool looks_like_konect(const GraphText& text) {
  const auto kind = konect_note(text, 0);
  return kind.size() == 2 && is_among(kind[0], {"sym", "asym", "bip"});
}

NamedGraph read_konect(const GraphText& text) {
  const std::string_view kind = looks_like_konect(text) ? konect_note(text, 0)[0] : "sym";
  if (looks_like_konect(text) && konect_note(text, 0)[1] == "dynamic")
    text.fail(text.comments()[0],
              "this network's lines add and remove edges; list those of one moment");
  // Each side of a bipartite graph is numbered from 1.
  const std::string left = kind == "bip" ? "L" : "";
  const std::string right = kind == "bip" ? "R" : "";
  GraphBuilder graph;
  if (const auto counts = konect_note(text, 1);
      counts.size() == 3 && std::ranges::all_of(counts, all_digits)) {
    text.at(text.comments()[1], [&] {
      for (const auto& [side, count] : {std::pair(left, counts[1]), std::pair(right, counts[2])}) {
        const int size = parse_size(count, "the number of vertices", 0, kMaxVertices);
        for (int v = 1; v <= size; ++v) graph.mention(side + std::to_string(v));
      }
    });
  }
  for (const GraphText::Line& line : text.lines()) {
    text.at(line, [&] {
      const std::vector<std::string> parts = fields_of(line);
      if (parts.size() < 2 || !all_digits(parts[0]) || !all_digits(parts[1]))
        throw InputError("an edge of KONECT starts with two numbers");
      const int v = graph.mention(left + parts[0]);
      const int w = graph.mention(right + parts[1]);
      kind == "asym" ? graph.add_arc(v, w) : graph.add_edge(v, w);
    });
  }
  return text.as("KONECT", [&] { return graph.finish_edge_list(text); });
}

}  // namespace posdb
