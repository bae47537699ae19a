#pragma once

#include <string>
#include <vector>

#include "formats/graph/graph_file.h"
#include "posdb/error.h"

// What the readers of graph files share.

namespace posdb {

/// The lines of a file that are neither blank nor comments.
class GraphText {
 public:
  struct Line {
    std::size_t number;
    std::string text;
  };

  static constexpr std::size_t kMaxLines = 5'000'000;

  GraphText(LineReader& in, const Warn& warn);

  const std::vector<Line>& lines() const { return lines_; }

  [[noreturn]] void fail(const Line& line, const std::string& why) const {
    throw InputError(in_.where(line.number) + ": " + why);
  }
  [[noreturn]] void fail(const std::string& why) const {
    throw InputError(in_.name() + ": " + why);
  }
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

  /// Warns of the file's first loop.
  void note_loop(const Line& line) {
    if (!looped_) warn(line, "a loop is ignored, and so is any later one");
    looped_ = true;
  }

 private:
  const LineReader& in_;
  const Warn& warn_;
  std::vector<Line> lines_;
  bool looped_ = false;
};

bool looks_like_dimacs(const GraphText& text);
NamedGraph read_dimacs(GraphText& text);
NamedGraph read_edge_list(GraphText& text, GraphFormat format);

}  // namespace posdb
