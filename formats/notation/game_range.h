#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace posdb {

/// A game's name in which ranges stand for numbers. domineering:2..3x4..5 is the four games
/// domineering:2x4, 2x5, 3x4 and 3x5, in that order.
class GameRange {
 public:
  struct Range {
    int first;
    int last;
  };

  static constexpr std::size_t kMostGames = 1 << 16;

  /// Throws InputError if a range runs backwards, or the games are too many.
  explicit GameRange(std::string_view name);

  /// There are none in a plain name.
  const std::vector<Range>& ranges() const { return ranges_; }
  std::vector<std::string> names() const;
  /// The name with this number in place of its only range. It may lie outside that.
  std::string name_at(int number) const;

 private:
  std::vector<Range> ranges_;
  std::vector<std::string> texts_;  ///< What stands before each range, and after the last.
};

}  // namespace posdb
