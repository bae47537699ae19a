#pragma once

#include <string>
#include <vector>

#include "formats/text/line_reader.h"
#include "formats/text/name_list.h"
#include "posdb/error.h"

namespace posdb {

/// A graph file, held whole so that each format can look at it.
class GraphText {
 public:
  struct Line {
    std::size_t number;
    std::string text;
    bool indented = false;
  };

  static constexpr std::size_t kMaxLines = 5'000'000;
  /// For the formats that are parsed as a whole, and not by lines.
  static constexpr std::size_t kMaxDocumentBytes = std::size_t{16} << 20;

  GraphText(LineReader& in, const Warn& warn);

  /// The lines that are neither blank nor comments. There is at least one.
  const std::vector<Line>& lines() const { return lines_; }
  /// The lines that are all comment, with their marks. Some formats keep data in them.
  const std::vector<Line>& comments() const { return comments_; }
  /// The text with its comments. Throws InputError past kMaxDocumentBytes.
  const std::string& document() const;
  /// As much of that as is held.
  std::string_view start() const { return document_; }
  /// A file's name only settles what its content leaves open.
  bool has_extension(std::string_view extension) const;

  [[noreturn]] void fail(const Line& line, const std::string& why) const {
    throw InputError(in_.where(line.number) + ": " + why);
  }
  [[noreturn]] void fail(const std::string& why) const {
    throw InputError(in_.name() + ": " + why);
  }
  /// Notes that the user named no format, and that this one is assumed.
  void assume(std::string_view format) { assumed_ = format; }
  bool is_assumed() const { return !assumed_.empty(); }
  /// Refuses a file that has another reading, unless the user named its format. `why` ends with the
  /// case in which naming it is right, such as "if it is an edge". For use within `at` or `as`.
  void doubt(const std::string& why) const;
  void doubt(const Line& line, const std::string& why) const;
  /// Tells of what the file plainly holds, but a game does not use. Never for a guess.
  void warn(const Line& line, const std::string& what) const {
    warn_(in_.where(line.number) + ": " + what);
  }
  void warn(const std::string& what) const { warn_(in_.name() + ": " + what); }

  /// Runs `read`, and adds the line's number to any InputError.
  template <class Read>
  auto at(const Line& line, Read read) const {
    try {
      return read();
    } catch (const InputError& error) {
      fail(line, error.what());
    }
  }

  /// Runs `read`, and adds the names of the file and of its format to any InputError.
  template <class Read>
  auto as(const std::string& format, Read read) const {
    try {
      return read();
    } catch (const InputError& error) {
      fail("as " + format + ": " + error.what());
    }
  }

 private:
  const LineReader& in_;
  const Warn& warn_;
  std::vector<Line> lines_;
  std::vector<Line> comments_;
  std::string document_;
  std::string_view assumed_;
};

/// A line's fields, between whichever separator it has. None if it cannot be split.
std::vector<std::string> fields_of(const GraphText::Line& line);

/// Parsers recurse, so a deep file would overflow the stack. Throws InputError.
void check_nesting(int depth);

/// The value of a decimal number, if all of `text` is one.
std::optional<double> decimal_in(std::string_view text);

}  // namespace posdb
