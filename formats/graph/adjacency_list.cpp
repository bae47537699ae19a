// Adjacency lists: a vertex, perhaps a colon, and its neighbours. NetworkX also has a form with a
// count and then a neighbour on each line, and nauty's showg one with many edges on a line.

#include <algorithm>
#include <set>
#include <span>

#include "formats/graph/edge_rows.h"
#include "formats/graph/readers.h"
#include "formats/text/fields.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

using ListedLines = std::span<const GraphText::Line>;

/// Where the colon after a line's first name stands.
std::size_t list_colon(std::string_view line) {
  const std::size_t colon = line.find(':', line.starts_with('"') ? line.find('"', 1) : 0);
  if (colon == std::string_view::npos) return colon;
  const std::string_view head = trim(line.substr(0, colon));
  // In `12:30 13:00` the colons are parts of names, but not in `0:1 2`.
  if (all_digits(head) && line.find(':', colon + 1) == std::string_view::npos &&
      line.find_first_not_of("0123456789 \t,;", colon + 1) == std::string_view::npos)
    return colon;
  const bool ends_word =
      colon + 1 == line.size() || line[colon + 1] == ' ' || line[colon + 1] == '\t';
  return ends_word &&
                 (head.starts_with('"') || head.find_first_of("{,;\t") == std::string_view::npos)
             ? colon
             : std::string_view::npos;
}

bool has_list_colon(const GraphText::Line& line) {
  return list_colon(line.text) != std::string_view::npos;
}

std::vector<std::string> names_without_colon(const GraphText::Line& line) {
  return fields_of({line.number, without_python(line.text)});
}

/// The names that stand before colons, with any quotes.
using ListOwners = std::set<std::string, std::less<>>;

ListOwners owners_of(ListedLines lines) {
  ListOwners owners;
  for (const GraphText::Line& line : lines) {
    if (has_list_colon(line))
      owners.emplace(trim(std::string_view(line.text).substr(0, list_colon(line.text))));
  }
  return owners;
}

/// Where names have spaces and no quotes, a space need not part two neighbours.
std::vector<std::string> neighbours_in(std::string_view text, const ListOwners& owners) {
  if (owners.contains(text) && text.find_first_of("\"'") != 0) return {std::string(text)};
  std::vector<std::string> names = split_fields(text, separator_of(text));
  const auto is_owner = [&](const std::string& name) { return owners.contains(name); };
  const auto has_bare_space = [](const std::string& name) {
    return name.find(' ') != std::string::npos && name.find_first_of("\"'") != 0;
  };
  if (separator_of(text) == ' ' && names.size() > 1 && text.find('"') == std::string_view::npos &&
      !std::ranges::all_of(names, is_owner) && std::ranges::any_of(owners, has_bare_space))
    throw InputError(quote(text) + " may be one name or several; put each name in quotes");
  return names;
}

/// The vertex, and then its neighbours.
std::vector<std::string> listed_names(const GraphText::Line& line, const ListOwners& owners) {
  const std::size_t colon = list_colon(line.text);
  if (colon == std::string_view::npos) return names_without_colon(line);
  const std::string_view text = line.text;
  const std::string_view rest = trim(text.substr(colon + 1), " \t;[]{}");
  std::vector<std::string> names = neighbours_in(rest, owners);
  const auto is_several = [&](const std::string& name) {
    return name.find_first_of("()[]{}:") != std::string::npos &&
           rest.find('"') == std::string::npos;
  };
  if (std::ranges::any_of(names, is_several))
    throw InputError("an adjacency list has only names after its colon; leave out any weights");
  names.emplace(names.begin(), trim(text.substr(0, colon), " \t\"'"));
  return names;
}

/// NetworkX dates its files.
bool is_announced_list(const GraphText& text) {
  const auto is_date = [](const GraphText::Line& line) { return line.text.starts_with("# GMT "); };
  return text.has_extension(".adjlist") || std::ranges::any_of(text.comments(), is_date);
}

struct MultilineLists {
  std::vector<std::vector<std::string>> lists;  ///< A vertex, and then its neighbours.
  bool certain;                                 ///< Whether it is no edge list as well.
};

/// `vertex count`, and then so many lines of `neighbour {attributes}`, or of `neighbour` alone.
std::optional<MultilineLists> multiline_lists(const GraphText& text) {
  MultilineLists found{.certain = is_announced_list(text)};
  std::set<std::string_view> heads;
  std::set<std::string_view> bare_neighbours;
  for (ListedLines lines = text.lines(); !lines.empty();) {
    const std::string_view first = lines[0].text;
    const std::size_t gap = first.find_last_of(" \t");
    const auto count = parse_natural(first.substr(gap + 1));
    const std::string_view head = trim(first.substr(0, gap));
    if (gap == std::string_view::npos || !count || *count >= std::ssize(lines) ||
        has_list_colon(lines[0]) || !heads.insert(head).second)
      return std::nullopt;
    std::vector<std::string>& list = found.lists.emplace_back(1, std::string(head));
    for (const GraphText::Line& line : lines.subspan(1, *count)) {
      const std::string_view name =
          trim(std::string_view(line.text).substr(0, line.text.find('{')));
      const bool bare = !line.text.ends_with('}');
      if (name.empty() || (bare && fields_of(line).size() != 1)) return std::nullopt;
      if (bare) bare_neighbours.insert(name);
      found.certain |= !bare;
      list.emplace_back(name);
    }
    lines = lines.subspan(1 + *count);
  }
  // Rows of a matrix or a table may end in 0 too.
  const auto is_several = [](std::string_view head) {
    return !head.starts_with('(') &&
           head.find_first_of(is_digit(head[0]) ? " \t,;" : "\t,;") != std::string_view::npos;
  };
  if (!found.certain && std::ranges::any_of(heads, is_several)) return std::nullopt;
  // `0 1` over `2` is an edge and a lone vertex.
  if (std::ranges::any_of(heads, all_digits) && !std::ranges::includes(heads, bare_neighbours))
    return std::nullopt;
  return found;
}

NamedGraph read_multiline(const MultilineLists& found, const GraphText& text) {
  return text.as("an adjacency list", [&] {
    GraphBuilder graph;
    for (const std::vector<std::string>& list : found.lists) {
      const int v = graph.mention(list[0]);
      for (const std::string& name : std::span(list).subspan(1))
        graph.add_edge(v, graph.mention(name));
    }
    return graph.finish(text);
  });
}

/// Under its title, showg -e gives the counts and then all the ends of edges.
NamedGraph read_showg_edges(const GraphText& text, ListedLines lines) {
  std::vector<std::string_view> numbers;
  for (const GraphText::Line& line : lines)
    std::ranges::copy(words(line.text), std::back_inserter(numbers));
  return text.as("showg's output", [&] {
    if (numbers.size() < 2 || numbers.size() % 2 != 0 ||
        parse_natural(numbers[1]) != std::ssize(numbers) / 2 - 1)
      throw InputError("it is neither a matrix, nor lists, nor edges under their counts");
    GraphBuilder graph;
    graph.declare_numbers(parse_size(numbers[0], "the number of vertices", 0, kMaxVertices), 0);
    for (std::size_t i = 2; i < numbers.size(); i += 2)
      graph.add_edge(graph.find(std::string(numbers[i])), graph.find(std::string(numbers[i + 1])));
    return graph.finish(text);
  });
}

}  // namespace

bool looks_like_multiline_list(const GraphText& text) {
  const std::optional<MultilineLists> found = multiline_lists(text);
  if (found && !found->certain) {
    text.fail(text.lines()[0],
              "the number may be a vertex, or the count of neighbours in a multiline adjacency "
              "list; give `graph_format` edges or `graph_format` adjlist");
  }
  return found.has_value();
}

bool looks_like_adjacency_list(const GraphText& text) {
  const auto& lines = text.lines();
  if (is_showg_title(lines[0]) || std::ranges::all_of(lines, has_list_colon)) return true;
  if (std::ssize(lines) > kMaxVertices) return false;
  // With no colons, each vertex must have a line of its own.
  const bool announced = is_announced_list(text);
  std::set<std::string> heads;
  std::set<std::pair<std::string, std::string>> arcs;
  std::set<std::size_t> widths;
  for (const GraphText::Line& line : lines) {
    const std::vector<std::string> names = names_without_colon(line);
    if (names.empty() || line.text.ends_with('}') || !heads.insert(names[0]).second) return false;
    widths.insert(names.size());
    for (std::size_t i = 1; i < names.size(); ++i) {
      if ((!arcs.emplace(names[0], names[i]).second || names[0] == names[i]) && !announced)
        return false;
    }
  }
  if (*widths.rbegin() < 3 && !announced) return false;
  const bool closed =
      std::ranges::all_of(arcs, [&](const auto& arc) { return heads.contains(arc.second); });
  const bool mutual = std::ranges::all_of(arcs, [&](const auto& arc) {
    return arcs.contains({arc.second, arc.first});
  });
  // Lines of one width may be edges with further columns.
  return mutual || (closed && (announced || widths.size() > 1));
}

NamedGraph read_adjacency_list(const GraphText& text) {
  ListedLines lines = text.lines();
  if (const auto found = multiline_lists(text)) return read_multiline(*found, text);
  const bool showg = is_showg_title(lines[0]);
  if (showg) lines = lines.subspan(1);
  if (std::ranges::any_of(lines, is_showg_title))
    text.fail("holds several graphs, and a game needs one");
  if (showg && std::ranges::none_of(lines, has_list_colon)) return read_showg_edges(text, lines);
  GraphBuilder graph;
  const ListOwners owners = owners_of(lines);
  std::set<int> heads;
  int v = 0;
  for (const GraphText::Line& line : lines) {
    text.at(line, [&] {
      // showg carries a long list on over several lines.
      const bool goes_on = showg && !heads.empty() && !has_list_colon(line);
      const std::vector<std::string> names =
          goes_on ? split_fields(trim(line.text, ";"), ' ') : listed_names(line, owners);
      if (names.empty()) throw InputError("this names no vertex");
      if (!goes_on) v = graph.mention(names[0]);
      if (!goes_on && !heads.insert(v).second)
        throw InputError("a second list for vertex " + quote(names[0]) +
                         "; a file holds one graph");
      for (std::size_t i = goes_on ? 0 : 1; i < names.size(); ++i)
        graph.add_edge(v, graph.mention(names[i]));
    });
  }
  return graph.finish(text);
}

}  // namespace posdb
