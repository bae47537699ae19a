#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace posdb {

/// Reads users' text a line at a time, as UTF-8. The text is UTF-8, or UTF-16 with a byte-order
/// mark, and its lines end in LF, CRLF or CR.
class LineReader {
 public:
  /// Fills some of the buffer and returns how much, or 0 at the end.
  using Source = std::function<std::size_t(std::span<char>)>;

  /// Whether the source has something to give within so many milliseconds.
  using Poll = std::function<bool(int)>;

  /// Enough for the graph6 of the largest graph.
  static constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;

  /// `name` is for messages.
  LineReader(Source source, std::string name, Poll poll = {})
      : source_(std::move(source)), poll_(std::move(poll)), name_(std::move(name)) {}

  static LineReader from_file(const std::string& path);
  static LineReader from_standard_input();
  static LineReader from_text(std::string text, std::string name);

  /// The next line, without its ending, valid until the next call. Throws InputError on one that
  /// is too long or is not such text, and FileError.
  std::optional<std::string_view> next();

  /// Whether a whole line is at hand, or comes in time, so that `next` will not wait for input.
  /// It ends the life of the last line.
  bool ready(int milliseconds = 0);

  /// Whether the writer has neither sent more nor finished, even after so long.
  bool is_idle(int milliseconds) const {
    return poll_ && !ended_ && !has_line() && !poll_(milliseconds);
  }

  const std::string& name() const { return name_; }
  /// The number of the last line returned, from 1.
  std::size_t line_number() const { return line_number_; }
  /// "NAME, line N", to begin a message.
  std::string where() const { return where(line_number_); }
  std::string where(std::size_t line) const;

 private:
  bool has_line() const;
  /// Reads once. False at the end, and at bytes that cannot be decoded.
  bool fill();

  Source source_;
  Poll poll_;
  std::string name_;
  const char* encoding_ = nullptr;  ///< Known from the first bytes.
  std::string raw_;                 ///< Read, but not yet decoded.
  std::string text_;                ///< Decoded; from `start_` on, not yet returned.
  std::size_t start_ = 0;
  std::size_t line_number_ = 0;
  bool after_cr_ = false;
  bool ended_ = false;
};

}  // namespace posdb
