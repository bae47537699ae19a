#include "formats/graph/dot_scanner.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

bool is_dot_word_part(char c) {
  return is_digit(c) || c == '_' || (c & 0x80) != 0 || (to_upper(c) >= 'A' && to_upper(c) <= 'Z');
}

/// The length of the number, such as -1.5 or .5, that starts `text`; or 0.
std::size_t dot_number_length(std::string_view text) {
  const auto past_digits = [&](std::size_t from) {
    return std::min(text.size(), text.find_first_not_of("0123456789", from));
  };
  std::size_t end = past_digits(text.starts_with('-') ? 1 : 0);
  if (text.substr(end).starts_with('.')) end = past_digits(end + 1);
  return std::ranges::any_of(text.substr(0, end), is_digit) ? end : 0;
}

}  // namespace

void DotScanner::advance() {
  skip_comments();
  token_.clear();
  is_name_ = true;
  if (rest_.starts_with('"') || rest_.starts_with('<')) return scan_texts();
  const std::size_t number = dot_number_length(rest_);
  const std::size_t word =
      std::find_if_not(rest_.begin() + number, rest_.end(), is_dot_word_part) - rest_.begin();
  // Graphviz calls this an ambiguity, and splits it in two.
  if (number > 0 && (word > number || rest_.substr(number).starts_with('.'))) {
    throw InputError(fmt::format("{} may be one name or two; put it in quotes",
                                 quote(rest_.substr(0, rest_.find_first_of(" \t\n;,]}")))));
  }
  const std::size_t sign = rest_.starts_with("--") || rest_.starts_with("->") ? 2 : 1;
  token_ = take(word > 0 ? word : sign);
  is_name_ = word > 0 && !is_among(to_lower(token_),
                                   {"strict", "graph", "digraph", "subgraph", "node", "edge"});
  if (!is_name_) token_ = to_lower(token_);
}

bool DotScanner::accept(std::string_view symbol) {
  const bool found = at(symbol);
  if (found) advance();
  return found;
}

void DotScanner::expect(std::string_view symbol) {
  if (!accept(symbol)) fail(quote(symbol));
}

std::string DotScanner::take_name() {
  if (!is_name_) fail("a name");
  std::string name = token_;
  advance();
  return name;
}

void DotScanner::fail(std::string_view expected) const {
  throw InputError(fmt::format("expected {}, but found {}", expected,
                               at("") ? "the end of the file" : quote(token_)));
}

std::size_t DotScanner::line_number() const {
  const std::string_view passed = text_.substr(0, text_.size() - rest_.size());
  return 1 + std::ranges::count(passed.substr(0, passed.find_last_not_of(kSpaces) + 1), '\n');
}

std::string_view DotScanner::take(std::size_t length) {
  const std::string_view taken = rest_.substr(0, length);
  rest_.remove_prefix(taken.size());
  return taken;
}

void DotScanner::skip_comments() {
  while (true) {
    take(rest_.find_first_not_of(kSpaces));
    if (rest_.starts_with('#') || rest_.starts_with("//")) {
      take(rest_.find('\n'));
    } else if (rest_.starts_with("/*")) {
      take(std::min(rest_.size(), rest_.find("*/", 2)) + 2);
    } else {
      return;
    }
  }
}

/// A backslash escapes a quote or a line break. Two backslashes stay two.
void DotScanner::scan_quoted() {
  for (take(1); !rest_.starts_with('"');) {
    if (rest_.empty()) throw InputError("a quote is not closed");
    const std::string_view piece = take(rest_[0] == '\\' ? 2 : 1);
    if (piece != "\\\n") token_ += piece == "\\\"" ? "\"" : piece;
  }
  take(1);
}

void DotScanner::scan_html() {
  std::size_t end = 1;
  for (int open = 1; open > 0; ++end) {
    if (end == rest_.size()) throw InputError("a '<' is not closed");
    open += static_cast<int>(rest_[end] == '<') - static_cast<int>(rest_[end] == '>');
  }
  token_ += take(end).substr(1, end - 2);
}

/// `"a" + "b"` is one name.
void DotScanner::scan_texts() {
  while (true) {
    rest_.starts_with('"') ? scan_quoted() : scan_html();
    skip_comments();
    if (!rest_.starts_with('+')) return;
    take(1);
    skip_comments();
    if (!rest_.starts_with('"') && !rest_.starts_with('<'))
      throw InputError("a '+' must stand between two texts in quotes");
  }
}

}  // namespace posdb
