#pragma once

#include <string>
#include <string_view>

namespace posdb {

/// Splits DOT into tokens as Graphviz does, and holds one at a time. Throws InputError.
class DotScanner {
 public:
  /// It holds no token until the first `advance`.
  explicit DotScanner(std::string_view text) : text_(text), rest_(text) {}

  void advance();

  /// Whether the token is what DOT calls an ID: a word, a number, or a text in quotes or angles.
  bool at_name() const { return is_name_; }
  /// Whether the token is this sign, or this keyword in any case. The end of the text is "".
  bool at(std::string_view symbol) const { return !is_name_ && token_ == symbol; }
  /// Passes the token, if it is that one.
  bool accept(std::string_view symbol);
  void expect(std::string_view symbol);
  std::string take_name();
  [[noreturn]] void fail(std::string_view expected) const;

  /// The text after the token.
  std::string_view rest() const { return rest_; }
  std::size_t line_number() const;

 private:
  std::string_view take(std::size_t length);
  void skip_comments();
  void scan_quoted();
  void scan_html();
  void scan_texts();

  std::string_view text_;
  std::string_view rest_;
  std::string token_;
  bool is_name_ = false;
};

}  // namespace posdb
