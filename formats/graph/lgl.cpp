// LGL, as igraph writes it: `# vertex`, and then a line for each neighbour, perhaps with a weight.

#include <algorithm>
#include <set>

#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// The vertex that a comment names, or nothing.
std::string lgl_head(const GraphText::Line& comment) {
  const auto parts = words(comment.text);
  return std::string(parts.size() == 2 && parts[0] == "#" ? parts[1] : "");
}

/// Visits each neighbour's line, with the head above it.
template <class Visit>
void for_each_lgl_line(const GraphText& text, Visit visit) {
  std::string head;
  auto next = text.comments().begin();
  for (const GraphText::Line& line : text.lines()) {
    for (; next != text.comments().end() && next->number < line.number; ++next) {
      if (!lgl_head(*next).empty()) head = lgl_head(*next);
    }
    visit(head, line, words(line.text));
  }
}

}  // namespace

/// An edge list with comments of one word has the same shape, but they name none of its vertices.
bool looks_like_lgl(const GraphText& text) {
  std::set<std::string, std::less<>> heads;
  for (const GraphText::Line& comment : text.comments()) heads.insert(lgl_head(comment));
  heads.erase("");
  if (heads.empty()) return false;
  bool fits = true;
  bool weighted = false;
  bool named_again = false;
  bool words_with_weights = true;
  for_each_lgl_line(text, [&](const std::string& head, const auto& line, const auto& parts) {
    fits &= !head.empty() && (parts.size() == 1 || (parts.size() == 2 && decimal_in(parts[1]))) &&
            (text.has_extension(".lgl") ||
             (parts[0] != head && line.text.find_first_of(",;|-") >= parts[0].size()));
    weighted |= parts.size() > 1;
    named_again |= heads.contains(parts[0]);
    words_with_weights &= parts.size() == 2 && !all_digits(parts[0]);
  });
  if (!fits || text.has_extension(".lgl")) return fits;
  if (named_again || (std::ranges::all_of(heads, all_digits) && (!weighted || heads.size() > 1)))
    return true;
  // Rows of bits under a title are a matrix.
  if ((weighted && (!words_with_weights || heads.size() < 2)) || looks_like_matrix(text))
    return false;
  text.fail(
      "this may be LGL, where a # line names a vertex; give `graph_format` lgl, or remove those "
      "lines if they are comments");
}

NamedGraph read_lgl(const GraphText& text) {
  GraphBuilder graph;
  for_each_lgl_line(text, [&](const std::string& head, const auto& line, const auto& parts) {
    text.at(line, [&] {
      if (head.empty() || parts.size() > 2)
        throw InputError("LGL has a neighbour and at most a weight here, under a line '# vertex'");
      const int v = graph.mention(head);
      graph.add_edge(v, graph.mention(std::string(parts[0])));
    });
  });
  for (const GraphText::Line& comment : text.comments()) {
    if (!lgl_head(comment).empty())
      text.at(comment, [&] { return graph.mention(lgl_head(comment)); });
  }
  return graph.finish(text);
}

}  // namespace posdb
