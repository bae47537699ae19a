#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace posdb {

/// A value as Python, NumPy, SageMath or Mathematica prints it. It points into the text.
struct Literal {
  std::string_view text;  ///< All of it, but for the quotes around a string.
  std::string_view key;   ///< What it stands under, in a dictionary.
  /// The bracket that opens it; '-' or '>' for an edge such as a <-> b or a -> b; 0 for a name.
  char kind = 0;
  std::vector<Literal> items;
};

/// Whether a word, with a bracket after it, only says what kind of list follows.
bool is_literal_wrapper(std::string_view word);

/// The values in a text, as one list. Strings with escapes are decoded into `strings`, and the
/// list points into those too. Throws InputError.
Literal parse_literals(std::string_view text, std::deque<std::string>& strings);

}  // namespace posdb
