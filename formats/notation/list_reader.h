#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "formats/notation/notation.h"
#include "formats/text/line_reader.h"

namespace posdb {

/// What lists of positions and lists of answers share: where a row ends, what in it is a comment,
/// and whether it ends in a score.
class ListReader {
 public:
  /// The next row, valid until the next call. It is a line, or several if a field in quotes has
  /// line breaks. Throws as `LineReader::next` does.
  std::optional<std::string_view> next();

  /// Whether `next` will not have to wait, or not for longer than this.
  bool ready(int milliseconds = 0) { return !ahead_.empty() || in_.ready(milliseconds); }

  /// "NAME, line N", where the last row began.
  std::string where() const { return in_.where(line_number_); }

 protected:
  struct Header {
    std::size_t column;  ///< Of the positions.
    char separator;
  };

  /// A line of Pons's benchmarks for Connect Four: the columns played, and the mover's score.
  struct Scored {
    std::string moves;
    double score;
  };

  /// Both must outlive it.
  ListReader(const Notation& notation, LineReader& in) : notation_(notation), in_(in) {}

  const std::string& row() const { return row_; }

  /// As `strip_comment`, but # may be a filled cell, or start a name, and a Markdown fence is a
  /// comment too. Throws InputError for a row that may or may not be a comment.
  std::string_view without_comment(std::string_view text) const;

  /// Whether the row starts with a link, an array or a board with bars. These have separators of
  /// their own, so only a tab ends them.
  bool starts_with_pasted(std::string_view content) const;

  /// The row as moves and a score, if it is that. `4 5` is, in a list whose other rows have scores.
  /// If they do not tell, it is moves, or with `must_be_told` an InputError.
  std::optional<Scored> scored(bool must_be_told);

  const Notation& notation_;
  std::optional<Header> header_;  ///< Once a header has said where the position stands.

 private:
  /// What the last number of a row is.
  enum class Ending : std::uint8_t { None, Move, Score, Either };

  const std::string* peek(std::size_t index);
  void join_quoted_lines();
  Ending ending_of(std::string_view line) const;
  void note(Ending ending);
  std::size_t length_of_board(std::string_view text) const;
  bool has_position(std::string_view text) const;

  LineReader& in_;
  std::deque<std::string> ahead_;  ///< Lines that have been read, and not yet returned.
  std::string row_;
  std::size_t line_number_ = 0;
  Ending ending_ = Ending::None;  ///< Of `row_`.
  bool has_scores_ = false;
  bool has_rows_without_scores_ = false;
  bool has_looked_for_scores_ = false;
  std::size_t read_as_moves_ = 0;  ///< A line such as `4 5` that was, if any.
};

}  // namespace posdb
