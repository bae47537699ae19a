#include "formats/notation/sgf_syntax.h"

#include <fmt/format.h>

#include <utility>

#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// Takes a character at a time and keeps no stack, so no nesting is too deep.
class Scanner {
 public:
  Scanner(const LineReader& in, bool (*wanted)(std::string_view)) : in_(in), wanted_(wanted) {}

  void take(char c) {
    if (in_value_) return take_in_value(c);
    if (c == '(') {
      if (depth_++ == 0 && !on_main_line_) fail("a second game starts here; give a file with one");
    } else if (depth_ == 0 || kSpaces.find(c) != std::string_view::npos) {
      return;  // Text may stand around the game.
    } else if (c == ')') {
      --depth_;
      on_main_line_ = false;
    } else if (c == '[' && !name_.empty()) {
      in_value_ = true;
      return;
    } else if (to_upper(c) >= 'A' && to_upper(c) <= 'Z' && in_node_) {
      if (std::exchange(name_is_whole_, false)) name_.clear();
      if (c == to_upper(c) && name_.size() < kLongest)
        name_ += c;  // Old files pad names with small letters.
      return;
    } else if (c != ';') {
      fail(fmt::format("{} has no place here; is this an SGF file?", quote({&c, 1})));
    }
    in_node_ = c == ';';
    name_.clear();
  }

  std::vector<SgfProperty> finish() {
    if (depth_ > 0) fail("the file ends before the game does");
    if (on_main_line_) throw InputError(in_.name() + ": holds no SGF game, which starts with (;");
    return std::move(properties_);
  }

 private:
  static constexpr std::size_t kLongest = 64;
  static constexpr std::size_t kMostProperties = 100'000;

  void take_in_value(char c) {
    if (std::exchange(escaped_, !escaped_ && c == '\\') || (c != ']' && c != '\\')) {
      if (value_.size() < kLongest) value_ += c;
    } else if (c == ']') {
      if (on_main_line_ && wanted_(name_))
        properties_.push_back({name_, to_lower(trim(value_)), in_.line_number()});
      if (properties_.size() > kMostProperties)
        fail(fmt::format("the game is past the limit of {} moves", kMostProperties));
      value_.clear();
      in_value_ = false;
      name_is_whole_ = true;
    }
  }

  [[noreturn]] void fail(std::string_view what) const {
    throw InputError(fmt::format("{}: {}", in_.where(), what));
  }

  const LineReader& in_;
  bool (*wanted_)(std::string_view);
  std::vector<SgfProperty> properties_;
  std::string name_;
  std::string value_;
  std::size_t depth_ = 0;
  bool on_main_line_ = true;
  bool in_node_ = false;
  bool in_value_ = false;
  bool escaped_ = false;
  bool name_is_whole_ = false;
};

}  // namespace

std::vector<SgfProperty> read_main_line(LineReader& in, bool (*wanted)(std::string_view name)) {
  Scanner scanner(in, wanted);
  while (const auto line = in.next()) {
    for (const char c : *line) scanner.take(c);
    scanner.take('\n');
  }
  return scanner.finish();
}

}  // namespace posdb
