#include "formats/notation/game_range.h"

#include <fmt/format.h>

#include <cassert>

#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {

GameRange::GameRange(std::string_view name) {
  constexpr std::string_view kDigits = "0123456789";
  constexpr int kLargestNumber = 1'000'000;
  std::size_t done = 0;
  std::size_t games = 1;
  // The name of a rule file is not its board's, and may have any dots.
  const std::size_t board = split_name(name).first == "rules" ? name.rfind('@') : name.find(':');
  for (std::size_t dots = name.find("..", board); dots != std::string_view::npos;
       dots = name.find("..", dots + 2)) {
    const std::size_t begin = name.find_last_not_of(kDigits, dots - 1) + 1;
    const std::size_t end = std::min(name.size(), name.find_first_not_of(kDigits, dots + 2));
    if (begin == dots || begin < done || end == dots + 2) continue;
    const int first =
        parse_size(name.substr(begin, dots - begin), "the start of a range", 0, kLargestNumber);
    const int last = parse_size(name.substr(dots + 2, end - dots - 2), "the end of this range",
                                first, kLargestNumber);
    games *= last - first + 1;
    if (games > kMostGames)
      throw InputError(fmt::format("{} is past the limit of {} games", quote(name), kMostGames));
    texts_.emplace_back(name.substr(done, begin - done));
    ranges_.push_back({first, last});
    done = end;
  }
  texts_.emplace_back(name.substr(done));
}

std::vector<std::string> GameRange::names() const {
  std::vector<std::string> names = {texts_[0]};
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    std::vector<std::string> longer;
    for (const std::string& start : names) {
      for (int number = ranges_[i].first; number <= ranges_[i].last; ++number)
        longer.push_back(fmt::format("{}{}{}", start, number, texts_[i + 1]));
    }
    names = std::move(longer);
  }
  return names;
}

std::string GameRange::name_at(int number) const {
  assert(ranges_.size() == 1);
  return fmt::format("{}{}{}", texts_[0], number, texts_[1]);
}

}  // namespace posdb
