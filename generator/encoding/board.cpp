#include "generator/encoding/board.h"

#include <array>
#include <utility>

namespace posdb {

std::vector<std::string> Board::names() const {
  constexpr int kLetters = 26;
  std::vector<std::string> names;
  for (int c = 0; c < cells(); ++c) {
    std::string column;
    for (int rest = shape == Shape::Hexagon ? x(c) + y(c) - rows / 2 : x(c); rest >= 0;
         rest = rest / kLetters - 1) {
      column.insert(column.begin(), static_cast<char>('a' + rest % kLetters));
    }
    names.push_back(column + std::to_string(y(c) + 1));
  }
  return names;
}

std::vector<std::vector<int>> Board::runs(int length) const {
  constexpr std::array<std::pair<int, int>, 4> kDirections = {{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
  std::vector<std::vector<int>> runs;
  for (int c = 0; c < cells(); ++c) {
    for (const auto& [dx, dy] : kDirections) {
      if (!contains(x(c) + dx * (length - 1), y(c) + dy * (length - 1))) continue;
      auto& run = runs.emplace_back();
      for (int i = 0; i < length; ++i) run.push_back(cell(x(c) + dx * i, y(c) + dy * i));
      if (length == 1) break;  // One cell has no direction.
    }
  }
  return runs;
}

std::vector<int> Board::sweep() const {
  std::vector<int> order;
  order.reserve(cells());
  for (int i = 0; i < cells(); ++i)
    order.push_back(columns <= rows || layers > 1 ? i : cell(i / rows, i % rows));
  return order;
}

std::optional<std::pair<int, int>> coordinates_in(std::string_view name) {
  if (name.size() < 2 || name.size() > 3 || name[0] < 'a' || name[0] > 'z' || name[1] == '0' ||
      name.find_first_not_of("0123456789", 1) != std::string_view::npos)
    return std::nullopt;
  return std::pair(name[0] - 'a', std::stoi(std::string(name.substr(1))) - 1);
}

}  // namespace posdb
