// The Trivial Graph Format: lines of `id label`, a line with `#` alone, and lines of `id id label`.

#include <algorithm>
#include <set>

#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// The number of the line between the vertices and the edges, or 0.
std::size_t tgf_divide(const GraphText& text) {
  const auto found = std::ranges::find_if(text.comments(), [&](const GraphText::Line& comment) {
    return comment.text == "#" && comment.number > text.lines()[0].number;
  });
  return found == text.comments().end() ? 0 : found->number;
}

std::pair<std::string, std::string_view> first_word_and_rest(std::string_view text) {
  const std::size_t end = std::min(text.size(), text.find_first_of(kSpaces));
  return {std::string(text.substr(0, end)), trim(text.substr(end))};
}

}  // namespace

bool looks_like_tgf(const GraphText& text) {
  const std::size_t divide = tgf_divide(text);
  if (divide == 0 || text.has_extension(".tgf")) return divide != 0;
  std::set<std::string> ids;
  bool may_be_edges = true;
  bool labelled = false;
  for (const GraphText::Line& line : text.lines()) {
    const auto [id, rest] = first_word_and_rest(line.text);
    if (line.number > divide) {
      if (!ids.contains(id) || !ids.contains(first_word_and_rest(rest).first)) return false;
    } else if (ids.insert(id).second) {
      labelled |= !rest.empty();
      may_be_edges &= rest.empty() ||
                      (rest != id && decimal_in(rest).has_value() == decimal_in(id).has_value());
    } else {
      return false;
    }
  }
  if (text.lines().back().number < divide && !may_be_edges && !all_digits(*ids.begin()))
    return false;
  if (may_be_edges && labelled)
    text.fail(
        "this may be TGF, or an edge list with a line of # alone; give `graph_format` tgf, or "
        "remove that line");
  return true;
}

NamedGraph read_tgf(const GraphText& text) {
  const std::size_t divide = tgf_divide(text);
  GraphBuilder graph;
  for (const GraphText::Line& line : text.lines()) {
    text.at(line, [&] {
      const auto [id, rest] = first_word_and_rest(line.text);
      if (divide == 0 || line.number < divide) {
        graph.declare(id, std::string(trim(rest, "\"")));
      } else {
        graph.add_edge(graph.find(id), graph.find(first_word_and_rest(rest).first));
      }
    });
  }
  return graph.finish(text);
}

}  // namespace posdb
