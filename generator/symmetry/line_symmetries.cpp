#include "generator/symmetry/line_symmetries.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <functional>
#include <set>

namespace posdb {
namespace {

/// Finds permutations by backtracking, a cell at a time. The search in canonical.h is stronger; but
/// where this one gives up decides the subgroup, and with it a table's digest.
class SymmetrySearch {
 public:
  SymmetrySearch(int cells, std::span<const Mask> lines)
      : lines_(lines), ending_at_(cells), images_(cells) {
    for (const Mask line : lines) {
      ending_at_[std::bit_width(line) - 1].push_back(line);
      for (Mask one = line; one != 0; one &= one - 1) {
        for (Mask other = line; other != 0; other &= other - 1)
          ++shared_[std::countr_zero(one)][std::countr_zero(other)];
      }
    }
  }

  /// Lists the symmetries that fix the first `fixed` cells. False if it had to give up.
  bool list(int fixed, std::vector<std::vector<int>>& found) {
    fixed_ = fixed;
    return extend(0, 0, found);
  }

 private:
  bool fits(int cell) {
    effort_ += cell + 1;
    for (int earlier = 0; earlier <= cell; ++earlier) {
      if (shared_[cell][earlier] != shared_[images_[cell]][images_[earlier]]) return false;
    }
    return std::ranges::all_of(ending_at_[cell], [&](Mask line) {
      Mask image = 0;
      for (; line != 0; line &= line - 1, ++effort_)
        image |= Mask{1} << images_[std::countr_zero(line)];
      return std::ranges::binary_search(lines_, image);
    });
  }

  bool extend(int cell, Mask used, std::vector<std::vector<int>>& found) {
    constexpr std::uint64_t kMostEffort = 200'000'000;
    const int cells = static_cast<int>(images_.size());
    if (cell == cells) {
      found.push_back(images_);
      return found.size() <= SymmetryGroup::kMaxOrder;
    }
    for (int image = 0; image < (cell < fixed_ ? cell + 1 : cells); ++image) {
      if ((used >> image & 1) != 0) continue;
      images_[cell] = image;
      if (fits(cell) && !extend(cell + 1, used | Mask{1} << image, found)) return false;
    }
    return effort_ < kMostEffort;
  }

  std::span<const Mask> lines_;
  std::vector<std::vector<Mask>> ending_at_;
  std::array<std::array<int, kMaxMaskCells>, kMaxMaskCells>
      shared_{};  ///< Lines through both cells.
  std::vector<int> images_;
  int fixed_ = 0;
  std::uint64_t effort_ = 0;
};

}  // namespace

std::vector<int> cell_bits(const Hypergraph& game) {
  std::vector<std::pair<int, int>> ranks(game.vertices);
  for (int cell = 0; cell < game.vertices; ++cell) ranks[cell].second = cell;
  for (const auto& line : game.edges) {
    for (const int cell : line) ++ranks[cell].first;
  }
  std::ranges::sort(ranks);
  std::vector<int> bits(ranks.size());
  for (int bit = 0; bit < std::ssize(ranks); ++bit) bits[ranks[bit].second] = bit;
  return bits;
}

std::vector<Mask> line_masks(const Hypergraph& game) {
  assert(game.vertices <= kMaxMaskCells);
  const std::vector<int> bits = cell_bits(game);
  std::set<Mask> lines;
  for (const auto& line : game.edges) {
    Mask mask = 0;
    for (const int cell : line) mask |= Mask{1} << bits[cell];
    lines.insert(mask);
  }
  return {lines.begin(), lines.end()};
}

Symmetry::Symmetry(const std::vector<int>& images) : images_(images) {
  for (std::size_t cell = 0; cell < images.size(); ++cell) {
    preimages_[images[cell]] = static_cast<std::uint8_t>(cell);
    auto& lookup = by_byte_[cell / 8];
    const std::size_t bit = std::size_t{1} << cell % 8;
    for (std::size_t lower = 0; lower < bit; ++lower)
      lookup[bit + lower] = lookup[lower] | Mask{1} << images[cell];
  }
}

SymmetryGroup SymmetryGroup::of(int cells, std::span<const Mask> lines) {
  SymmetrySearch search(cells, lines);
  std::vector<std::vector<int>> group;
  for (int fixed = cells; fixed >= 0; --fixed) {
    std::vector<std::vector<int>> larger;
    if (!search.list(fixed, larger)) break;
    group = std::move(larger);
  }
  return SymmetryGroup(group);
}

const Symmetry& SymmetryGroup::canonising(Mask cells) const {
  const Symmetry* best = members_.data();
  Mask least = cells;
  for (const Symmetry& symmetry : members_) {
    const Mask image = symmetry(cells);
    best = image < least ? &symmetry : best;
    least = std::min(least, image);
  }
  return *best;
}

bool SymmetryGroup::is_canonical(Mask cells) const {
  return std::none_of(members_.begin() + 1, members_.end(),
                      [&](const Symmetry& symmetry) { return symmetry(cells) < cells; });
}

std::size_t SymmetryGroup::orbit_size(Mask cells) const {
  return members_.size() / std::ranges::count_if(members_, [&](const Symmetry& symmetry) {
           return symmetry(cells) == cells;
         });
}

/// Burnside's lemma: the mean number of sets that a member fixes. Those are the unions of its
/// cycles.
std::vector<double> SymmetryGroup::orbit_counts() const {
  const int cells = static_cast<int>(members_[0].images().size());
  std::vector<double> orbits(cells + 2);
  for (const Symmetry& symmetry : members_) {
    std::vector<double> fixed(orbits.size());
    fixed[0] = 1 / static_cast<double>(members_.size());
    Mask seen = 0;
    for (int cell = 0; cell < cells; ++cell) {
      int length = 0;
      for (int at = cell; (seen >> at & 1) == 0; at = symmetry.image(at), ++length)
        seen |= Mask{1} << at;
      for (int size = cells; length > 0 && size >= length; --size)
        fixed[size] += fixed[size - length];
    }
    std::ranges::transform(orbits, fixed, orbits.begin(), std::plus{});
  }
  return orbits;
}

bool SymmetryGroup::preserves(std::span<const Mask> lines) const {
  std::set<std::vector<int>> known;
  for (const Symmetry& symmetry : members_) known.insert(symmetry.images());
  if (known.size() != members_.size()) return false;
  for (const Symmetry& first : members_) {
    if (!std::ranges::all_of(
            lines, [&](Mask line) { return std::ranges::binary_search(lines, first(line)); }))
      return false;
    for (const Symmetry& second : members_) {
      std::vector<int> both = first.images();
      for (int& cell : both) cell = second.image(cell);
      if (!known.contains(both)) return false;
    }
  }
  return true;
}

}  // namespace posdb
