#include "formats/table/frontier_layout.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

namespace posdb {
namespace {

/// Sorts blocks as the file has them.
std::pair<int, Mask> file_order(Mask occupied) { return {-std::popcount(occupied), occupied}; }

bool has_subset(std::span<const Subset> frontier, Subset assets) {
  bool found = false;
  for (const Subset point : frontier)
    found |= (point & ~assets) == 0;  // No branch, so it vectorises.
  return found;
}

std::optional<Outcome> ending(bool left_has_line, bool right_has_line) {
  if (left_has_line) return right_has_line ? Outcome::Illegal : Outcome::L;
  return right_has_line ? std::optional(Outcome::R) : std::nullopt;
}

}  // namespace

Bytes FrontierShape::encode() const {
  ByteWriter out;
  out.varint(group.members().size());
  for (const Symmetry& symmetry : group.members()) out.list(symmetry.images());
  out.list(first_blocks);
  return out.take();
}

FrontierShape FrontierShape::decode(const Game& game, const Header& header) {
  require(FrontierLayout::suits(game) && header.searched_cells < game.sites());
  require(header.root == game.start() && !header.has_depth);
  ByteReader in(header.layout);
  std::vector<std::vector<int>> permutations(in.varint(SymmetryGroup::kMaxOrder));
  for (auto& images : permutations) {
    images = in.list<int>();
    require(std::ssize(images) == game.sites() && std::ranges::max(images) < game.sites() &&
            CellSet::of(images).size() == game.sites());
  }
  auto first_blocks = in.list<Mask>();
  require(in.at_end() && !permutations.empty() && std::ranges::is_sorted(permutations[0]));
  const int stones = most_stored_stones(game.sites(), header.searched_cells);
  require(!first_blocks.empty() && first_blocks[0] == (Mask{1} << stones) - 1);
  require(std::ranges::is_sorted(first_blocks, {}, file_order));
  return {SymmetryGroup(permutations), std::move(first_blocks)};
}

std::size_t FrontierShape::chunk_of(Mask occupied) const {
  return std::ranges::upper_bound(first_blocks, file_order(occupied), {}, file_order) -
         first_blocks.begin() - 1;
}

bool FrontierLayout::suits(const Game& game) {
  return game.structure().winning_lines() != nullptr && game.sites() > 0 &&
         game.sites() <= kMaxMaskCells;
}

FrontierLayout::FrontierLayout(const Container& container, const Game& game, const Header& header,
                               std::size_t cache_bytes)
    : container_(container),
      misere_(game.spec().misere),
      shape_(FrontierShape::decode(game, header)),
      most_stones_(most_stored_stones(game.sites(), header.searched_cells)),
      bits_(cell_bits(*game.structure().winning_lines())),
      lines_(line_masks(*game.structure().winning_lines())),
      cache_(container.chunks(), cache_bytes) {
  require(shape_.first_blocks.size() == container.chunks());
}

void FrontierLayout::check_chunk(std::size_t chunk, ByteView content) const {
  const Blocks blocks(content);
  require(!blocks.occupied().empty() && blocks.occupied()[0] == shape_.first_blocks[chunk]);
  require(shape_.chunk_of(blocks.occupied().back()) == chunk);
}

std::array<Mask, 2> FrontierLayout::assets(std::span<const State> position) const {
  std::array<Mask, 2> stones{};
  for (std::size_t cell = 0; cell < position.size(); ++cell) {
    stones[0] |= static_cast<Mask>(position[cell] == kLeft) << bits_[cell];
    stones[1] |= static_cast<Mask>(position[cell] == kRight) << bits_[cell];
  }
  if (misere_) std::swap(stones[0], stones[1]);
  return stones;
}

/// The search takes stones, where the rest of this class takes assets.
Outcome FrontierLayout::searched(EndgameSearch& search, Mask left, Mask right) const {
  if (misere_) std::swap(left, right);
  return search.outcome(left, right);
}

FrontierLayout::Lookup FrontierLayout::lookup(Mask left, Mask right) const {
  const Symmetry& symmetry = shape_.group.canonising(left | right);
  return {symmetry(left | right), symmetry(left)};
}

Blocks FrontierLayout::decode(std::size_t chunk) const {
  return container_.decode(chunk, [](ByteView content) { return Blocks(content); });
}

std::shared_ptr<const Blocks> FrontierLayout::cached(std::size_t chunk) const {
  return cache_.get(chunk, [&] { return decode(chunk); });
}

Outcome FrontierLayout::outcome(const Blocks& blocks, Lookup position) const {
  const auto place = std::ranges::lower_bound(blocks.occupied(), position.occupied);
  if (place == blocks.occupied().end() || *place != position.occupied)
    container_.damaged("a block is missing");
  const Frontiers frontiers = blocks.frontiers(place - blocks.occupied().begin());
  const auto moving_second = [&](Subset point) {
    if (has_subset(frontiers[kToWin], point)) return Result::Win;
    return has_subset(frontiers[kToDraw], point) ? Result::Draw : Result::Loss;
  };
  const Subset left = to_subset(position.left, position.occupied);
  const Subset right = left ^ ((Subset{1} << std::popcount(position.occupied)) - 1);
  return outcome_of(-moving_second(right), -moving_second(left));
}

Entry FrontierLayout::entry(const Position& position) const {
  const auto [left, right] = assets(position);
  if (const auto over = ending(has_subset(lines_, left), has_subset(lines_, right))) return {*over};
  if (!is_stored(left | right)) {
    EndgameSearch search = new_search();
    return {searched(search, left, right)};
  }
  const Lookup stored = lookup(left, right);
  return {outcome(*cached(shape_.chunk_of(stored.occupied)), stored)};
}

/// Takes the stored positions in the file's order, so that each chunk is decoded once.
void FrontierLayout::outcomes(std::span<const State> positions, std::span<Outcome> results,
                              const ForEach& for_each) const {
  constexpr std::uint32_t kAnswered = UINT32_MAX;
  constexpr std::size_t kShare = 1 << 11;
  const std::size_t cells = positions.size() / results.size();
  std::vector<Lookup> lookups(results.size());
  std::vector<std::uint32_t> chunks(results.size(), kAnswered);
  for_each((results.size() - 1) / kShare + 1, [&](std::size_t share) {
    EndgameSearch search = new_search();
    for (std::size_t i = share * kShare; i < std::min(results.size(), (share + 1) * kShare); ++i) {
      const auto [left, right] = assets(positions.subspan(i * cells, cells));
      if (const auto over = ending(has_subset(lines_, left), has_subset(lines_, right))) {
        results[i] = *over;
      } else if (!is_stored(left | right)) {
        results[i] = searched(search, left, right);
      } else {
        lookups[i] = lookup(left, right);
        chunks[i] = static_cast<std::uint32_t>(shape_.chunk_of(lookups[i].occupied));
      }
    }
  });

  std::unordered_map<std::uint32_t, std::vector<std::pair<Lookup, std::size_t>>> by_chunk;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (chunks[i] != kAnswered) by_chunk[chunks[i]].emplace_back(lookups[i], i);
  }
  chunks.clear();
  for (const auto& asked : by_chunk) chunks.push_back(asked.first);
  for_each(chunks.size(), [&](std::size_t i) {
    // A batch this large pays for its own decoding, and would only flood the cache.
    constexpr std::size_t kLargeBatch = 1 << 18;
    const auto blocks = results.size() < kLargeBatch || cache_.has(chunks[i])
                            ? cached(chunks[i])
                            : std::make_shared<const Blocks>(decode(chunks[i]));
    for (const auto& [position, asker] : by_chunk.at(chunks[i]))
      results[asker] = outcome(*blocks, position);
  });
}

}  // namespace posdb
