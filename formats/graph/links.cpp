// Edges with a sign between their ends: `0-1, 1-2`, `a -- b`, or a path such as `a -> b -> c`.

#include <algorithm>
#include <array>
#include <set>

#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// Where one starts another, the longer is first.
constexpr auto kLinkSigns = std::to_array<std::string_view>(
    {"<->", "-->", "---", "->", "--", "\u2013", "\u2014", "\u2192", "\u2194", "-"});

/// The sign of the file's edges. With a longer one, a dash is part of a name.
std::string_view link_sign(const GraphText& text) {
  const auto* const sign = std::ranges::find_if(kLinkSigns, [&](std::string_view one) {
    return std::ranges::any_of(text.lines(), [&](const GraphText::Line& line) {
      return line.text.find(one) != std::string::npos;
    });
  });
  return sign == kLinkSigns.end() ? "" : *sign;
}

using LinkedPaths = std::vector<std::vector<std::string>>;

/// The paths on a line, which may be lone vertices. Nothing if a sign lacks an end.
std::optional<LinkedPaths> linked_paths(std::string_view line, std::string_view sign) {
  constexpr std::string_view kBetween = " \t,;";
  LinkedPaths paths;
  bool joined = false;
  for (std::string_view rest = trim(line, kBetween); !rest.empty();) {
    std::size_t end = 0;
    while (end < rest.size() && kBetween.find(rest[end]) == std::string_view::npos &&
           !rest.substr(end).starts_with(sign))
      ++end;
    const std::string_view name = rest.substr(0, end);
    if (name.empty() || name.find_first_of("\"<>{}[]():") != std::string_view::npos)
      return std::nullopt;
    (joined ? paths.back() : paths.emplace_back()).emplace_back(name);
    rest = trim(rest.substr(name.size()));
    joined = rest.starts_with(sign);
    rest = joined ? trim(rest.substr(sign.size())) : trim(rest, kBetween);
  }
  return joined ? std::nullopt : std::optional(paths);
}

/// Only a plain dash is usual in the name at the end of a link.
void doubt_sign_in(const std::string& name, bool is_lone, const GraphText& text) {
  for (const std::string_view sign : kLinkSigns) {
    if ((is_lone || sign != "-") && name.find(sign) != std::string::npos)
      text.doubt(quote(name) +
                 " may be a link or a name; write all links with one sign, or, if it is a name");
  }
}

}  // namespace

bool looks_like_links(const GraphText& text) {
  const std::string_view sign = link_sign(text);
  if (sign.empty()) return false;
  bool all_pairs = true;
  std::set<std::vector<std::string>> seen;
  std::set<std::string> ends;
  std::size_t end_count = 0;
  for (const GraphText::Line& line : text.lines()) {
    const auto paths = linked_paths(line.text, sign);
    if (!paths) return false;
    // In `1 -2`, the dash is a minus.
    const auto is_negative = [](std::string_view word) { return decimal_in(word).value_or(0) < 0; };
    if (std::ranges::any_of(words(line.text), is_negative)) return false;
    all_pairs &= paths->size() == 2;
    for (const auto& path : *paths) {
      if (path.size() == 1 && paths->size() > 1) return false;
      seen.insert(path);
      ends.insert(path.begin(), path.end());
      end_count += path.size();
    }
  }
  if (!all_pairs || sign != "-") return true;
  // Two on every line may be the ends of an edge, with dashes in their names, as in a line graph.
  // A name may come twice, but an edge does not.
  if (seen.size() < 2 * text.lines().size()) return false;
  if (text.lines().size() == 1 && ends.size() < end_count && std::ranges::all_of(ends, all_digits))
    return true;
  text.fail(
      text.lines()[0],
      "this may be two edges or two names; give `graph_format` links or `graph_format` edges");
}

NamedGraph read_links(const GraphText& text) {
  const std::string_view sign = link_sign(text).empty() ? "-" : link_sign(text);
  const bool directed = is_among(sign, {"->", "-->", "\u2192"});
  GraphBuilder graph;
  for (const GraphText::Line& line : text.lines()) {
    text.at(line, [&] {
      const auto paths = linked_paths(line.text, sign);
      if (!paths) throw InputError("a link needs a plain name at each end");
      for (const auto& path : *paths) {
        for (const std::string& name : path) doubt_sign_in(name, path.size() == 1, text);
        int v = graph.mention(path[0]);
        for (std::size_t i = 1; i < path.size(); ++i) {
          const int w = graph.mention(path[i]);
          directed ? graph.add_arc(v, w) : graph.add_edge(v, w);
          v = w;
        }
      }
    });
  }
  return text.as("a list of links", [&] { return graph.finish_edge_list(text); });
}

}  // namespace posdb
