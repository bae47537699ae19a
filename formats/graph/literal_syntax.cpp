#include "formats/graph/literal_syntax.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "formats/graph/graph_text.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

constexpr std::string_view kOpenings = "([{";
constexpr std::string_view kClosings = ")]}";

/// Mathematica's edges, each with its kind.
constexpr auto kLiteralSigns =
    std::to_array<std::pair<std::string_view, char>>({{"<->", '-'},
                                                      {"\\[UndirectedEdge]", '-'},
                                                      {"\uF3D4", '-'},
                                                      {"->", '>'},
                                                      {"\\[DirectedEdge]", '>'},
                                                      {"\uF3D5", '>'}});

/// Decodes the escapes of JSON and Python. A string with others, such as Mathematica's \[Alpha],
/// stays as it is.
std::string decode_escapes(std::string_view text) {
  std::string json = "\"";
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\\') {
      json += text[i] == '"' ? std::string("\\\"") : std::string(1, text[i]);
    } else if (text[++i] == 'x') {
      json += "\\u00";
    } else {
      json.append(text[i] == '\'' ? "" : "\\").push_back(text[i]);
    }
  }
  const auto decoded = nlohmann::json::parse(json + '"', nullptr, /*allow_exceptions=*/false);
  return decoded.is_string() ? decoded.get<std::string>() : std::string(text);
}

class LiteralParser {
 public:
  LiteralParser(std::string_view text, std::deque<std::string>& strings)
      : rest_(text), strings_(strings) {}

  /// Up to and with `closing`, which is empty at the top.
  std::vector<Literal> items(std::string_view closing, int depth) {
    check_nesting(depth);
    std::vector<Literal> found;
    while (true) {
      const bool apart = skip(" \t\n,;").find_first_of("\n,;") != std::string_view::npos;
      if (closing.empty() ? rest_.empty() : take(closing)) return found;
      if (depth == 0 && !apart && !found.empty())
        throw InputError("a comma is missing before " + quote(rest_));
      found.push_back(entry(depth));
    }
  }

 private:
  std::string_view skip(std::string_view unwanted) {
    const std::string_view skipped = rest_.substr(0, rest_.find_first_not_of(unwanted));
    rest_.remove_prefix(skipped.size());
    return skipped;
  }

  bool take(std::string_view text) {
    const bool found = rest_.starts_with(text);
    if (found) rest_.remove_prefix(text.size());
    return found;
  }

  /// What stands between quotes.
  std::string_view take_string() {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != rest_[0]) end += rest_[end] == '\\' ? 2 : 1;
    if (end >= rest_.size()) throw InputError("a quote is not closed");
    const std::string_view text = rest_.substr(1, end - 1);
    rest_.remove_prefix(end + 1);
    return has(text, '\\') ? strings_.emplace_back(decode_escapes(text)) : text;
  }

  bool at_sign() const {
    return std::ranges::any_of(kLiteralSigns,
                               [&](const auto& sign) { return rest_.starts_with(sign.first); });
  }

  /// A value, a key with its value, or two values with an edge between.
  Literal entry(int depth) {
    Literal first = value(depth);
    const std::string_view after = rest_;
    skip(kSpaces);
    if (take(":")) {
      Literal second = value(depth);
      second.key = first.text;
      return second;
    }
    for (const auto& [sign, kind] : kLiteralSigns) {
      if (take(sign))
        return {.text = sign, .kind = kind, .items = {std::move(first), value(depth)}};
    }
    rest_ = after;
    return first;
  }

  Literal value(int depth) {
    skip(kSpaces);
    const std::string_view start = rest_;
    if (rest_.empty()) throw InputError("a bracket is not closed");
    if (rest_[0] == '"' || rest_[0] == '\'') return {.text = take_string()};
    constexpr std::string_view kEnds = " \t\n,;:()[]{}";
    while (!rest_.empty() && kEnds.find(rest_[0]) == std::string_view::npos && !at_sign())
      rest_.remove_prefix(1);
    const std::string_view word = start.substr(0, start.size() - rest_.size());
    const std::size_t bracket = rest_.empty() ? std::string_view::npos : kOpenings.find(rest_[0]);
    if (word == "..." ||
        (bracket == std::string_view::npos ? word.empty()
                                           : !word.empty() && !is_literal_wrapper(word)))
      throw InputError(quote(start) + " is not understood; print the graph's edges in full");
    if (bracket == std::string_view::npos) return {.text = word};
    rest_.remove_prefix(1);
    Literal list{.kind = kOpenings[bracket],
                 .items = items(kClosings.substr(bracket, 1), depth + 1)};
    list.text = start.substr(0, start.size() - rest_.size());
    if (word.ends_with("Edge") && list.items.size() == 2) list.kind = word[0] == 'U' ? '-' : '>';
    return list;
  }

  std::string_view rest_;
  std::deque<std::string>& strings_;
};

}  // namespace

bool is_literal_wrapper(std::string_view word) {
  return is_among(word, {"Graph", "UndirectedEdge", "DirectedEdge", "EdgeView", "EdgeDataView",
                         "array", "matrix", "set"});
}

Literal parse_literals(std::string_view text, std::deque<std::string>& strings) {
  return {.text = text, .kind = '[', .items = LiteralParser(text, strings).items("", 0)};
}

}  // namespace posdb
