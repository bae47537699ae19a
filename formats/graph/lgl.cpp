// LGL, as igraph writes it: `# vertex`, and then a line for each neighbour, perhaps with a weight.

#include <algorithm>
#include <set>

#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// What follows the # of a comment.
std::string lgl_head(const GraphText::Line& comment) {
  return comment.text.starts_with('#') ? std::string(trim(std::string_view(comment.text).substr(1)))
                                       : "";
}

/// A line without its weight.
std::string_view lgl_neighbour(const GraphText::Line& line) {
  const std::string_view text = line.text;
  const std::size_t gap = text.find_last_of(kSpaces);
  return gap != std::string_view::npos && decimal_in(text.substr(gap + 1))
             ? trim(text.substr(0, gap))
             : text;
}

bool is_one_word(std::string_view name) { return words(name).size() == 1; }

int mention_lgl_vertex(GraphBuilder& graph, std::string_view name) {
  if (!is_one_word(name)) {
    throw InputError(quote(name) +
                     " has a space, which a name in LGL cannot; write _ for it in a name, start a "
                     "comment with %, or, if this is an edge list, give `graph_format` edges");
  }
  return graph.mention(std::string(name));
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
    visit(head, line, lgl_neighbour(line));
  }
}

}  // namespace

bool is_named_lgl(const GraphText& text) {
  return text.has_extension(".lgl") &&
         std::ranges::any_of(text.comments(), [&](const auto& comment) {
           return comment.number < text.lines()[0].number && !lgl_head(comment).empty();
         });
}

/// An edge list with comments of one word has the same shape, but they name none of its vertices.
bool looks_like_lgl(const GraphText& text) {
  std::set<std::string, std::less<>> heads;
  for (const GraphText::Line& comment : text.comments()) heads.insert(lgl_head(comment));
  heads.erase("");
  if (heads.empty()) return false;
  bool headed = true;
  bool fits = true;
  bool named_again = false;
  bool weighted = false;
  bool numbered = true;
  bool pairs_of_numbers = true;
  for_each_lgl_line(text, [&](const std::string& head, const auto& line, std::string_view name) {
    headed &= !head.empty() && name != head;
    fits &= is_one_word(head) && is_one_word(name) &&
            name.find_first_of(",;|-:") == std::string_view::npos;
    named_again |= heads.contains(name) || heads.contains(line.text);
    weighted |= name != line.text;
    numbered &= all_digits(name);
    pairs_of_numbers &= std::ranges::all_of(words(line.text), all_digits);
  });
  if (!headed || (!fits && !named_again)) return false;
  const bool numbered_heads = std::ranges::all_of(heads, all_digits);
  if (named_again || numbered_heads) {
    if (!weighted || !pairs_of_numbers) return true;
  } else if ((weighted && numbered) || looks_like_matrix(text)) {
    return false;  // Numbered edges, or rows of bits, under a title.
  }
  text.fail(
      "this may be LGL, where a # line names a vertex; give `graph_format` lgl, or start those "
      "lines with % if they are comments");
}

NamedGraph read_lgl(const GraphText& text) {
  GraphBuilder graph;
  const auto is_weighted = [](const GraphText::Line& line) {
    return lgl_neighbour(line) != line.text;
  };
  for_each_lgl_line(text, [&](const std::string& head, const auto& line, std::string_view name) {
    text.at(line, [&] {
      if (head.empty()) throw InputError("LGL starts with a line '# vertex'");
      const int v = graph.mention(head);
      graph.add_edge(v, mention_lgl_vertex(graph, name));
      if (is_weighted(line) != is_weighted(text.lines()[0])) {
        throw InputError(
            "only some lines end in a number, so it may be part of a name; give every edge a "
            "weight, or write _ for a space in a name");
      }
    });
  });
  for (const GraphText::Line& comment : text.comments()) {
    if (!lgl_head(comment).empty())
      text.at(comment, [&] { return mention_lgl_vertex(graph, lgl_head(comment)); });
  }
  return graph.finish(text);
}

}  // namespace posdb
