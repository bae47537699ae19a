#include "formats/graph/graph_text.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "formats/text/fields.h"
#include "formats/text/strings.h"

namespace posdb {

GraphText::GraphText(LineReader& in, const Warn& warn) : in_(in), warn_(warn) {
  while (const auto raw = in.next()) {
    if (document_.size() <= kMaxDocumentBytes) document_.append(*raw).push_back('\n');
    const std::string plain = plain_text(*raw);
    Line line{in.line_number(), std::string(trim(strip_comment(plain))),
              raw->find_first_of(" \t") == 0};
    if (lines_.size() + comments_.size() == kMaxLines)
      fail(fmt::format("has more lines than the limit of {}", kMaxLines));
    if (line.text.empty() && !trim(plain).empty())
      comments_.push_back({line.number, std::string(trim(plain))});
    if (line.text.find_first_not_of(",; \t") == std::string::npos || is_separator_note(line.text))
      continue;
    if (!is_text(line.text))
      fail(line, "this is not text; a compressed or binary file must be unpacked first");
    lines_.push_back(std::move(line));
  }
  if (lines_.empty()) fail("holds no graph");
}

const std::string& GraphText::document() const {
  if (document_.size() > kMaxDocumentBytes)
    fail(fmt::format("is past the limit of {} MiB for its format", kMaxDocumentBytes >> 20));
  return document_;
}

bool GraphText::has_extension(std::string_view extension) const {
  return to_lower(in_.name()).ends_with(extension);
}

void GraphText::doubt(const std::string& why) const {
  if (is_assumed()) throw InputError(fmt::format("{}, give `graph_format` {}", why, assumed_));
}

void GraphText::doubt(const Line& line, const std::string& why) const {
  at(line, [&] { doubt(why); });
}

std::vector<std::string> fields_of(const GraphText::Line& line) {
  try {
    const char separator = separator_of(line.text);
    const bool mixed =
        separator == '\t' && line.text.find_first_not_of("0123456789+-.eE \t") == std::string::npos;
    return split_fields(line.text, mixed ? ' ' : separator);
  } catch (const InputError&) {
    return {};
  }
}

void check_nesting(int depth) {
  constexpr int kMost = 64;
  if (depth > kMost) throw InputError("it nests past the limit of " + std::to_string(kMost));
}

std::optional<double> decimal_in(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace posdb
