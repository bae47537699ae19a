#include "formats/table/frontier_layout.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "generator/registry.h"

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

// Nearly all gaps take one byte or two, in no order that a branch could learn.

std::uint8_t* put_gap(std::uint8_t* out, Subset gap) {
  if (gap >> 14 != 0) [[unlikely]]
    return put_varint(out, gap);
  const auto more = static_cast<unsigned>(gap >> 7 != 0);
  out[0] = static_cast<std::uint8_t>(gap | more << 7);
  out[1] = static_cast<std::uint8_t>(gap >> 7);
  return out + 1 + more;
}

std::uint64_t take_gap(ByteReader& in) {
  const ByteView next = in.rest();
  if (next.size() < 2 || (next[0] & next[1]) >= 0x80) [[unlikely]]
    return in.varint(UINT32_MAX);
  const unsigned more = next[0] >> 7U;
  in = ByteReader(next.subspan(1 + more));
  return (next[0] & 0x7FU) | (next[1] << 7U & -more);
}

}  // namespace

void Blocks::encode(Bytes& content, Mask previous, Mask occupied, const Frontiers& frontiers) {
  constexpr std::size_t kLongestVarint = 5;
  const std::size_t start = content.size();
  content.resize(start + kLongestVarint * (3 + frontiers[0].size() + frontiers[1].size()));
  std::uint8_t* out = put_varint(&content[start], occupied - previous);
  for (const auto frontier : frontiers) {
    out = put_varint(out, frontier.size());
    Subset before = 0;
    for (const Subset point : frontier) out = put_gap(out, point - std::exchange(before, point));
  }
  content.resize(out - content.data());
}

Blocks::Blocks(ByteView content) : points_(content.size()) {
  ByteReader in(content);
  std::size_t count = 0;
  for (Mask occupied = 0; !in.at_end();) {
    const auto gap = static_cast<Mask>(in.varint((Mask{1} << kMaxMaskCells) - 1 - occupied));
    require(gap > 0 || occupied_.empty());
    occupied_.push_back(occupied += gap);
    for (int which = 0; which < 2; ++which) {
      std::uint64_t point = 0;
      for (const std::size_t end = count + in.length(); count < end; ++count) {
        point += take_gap(in);
        points_[count] = static_cast<Subset>(point);
      }
      require(point >> std::popcount(occupied) == 0);
      starts_.push_back(static_cast<std::uint32_t>(count));
    }
  }
  points_.resize(count);
}

Bytes FrontierShape::encode() const {
  ByteWriter out;
  out.varint(group.members().size());
  for (const Symmetry& symmetry : group.members()) out.list(symmetry.images());
  out.list(first_blocks);
  return out.take();
}

FrontierShape FrontierShape::decode(const Game& game, ByteView bytes) {
  require(FrontierLayout::suits(game));
  ByteReader in(bytes);
  std::vector<std::vector<int>> permutations(in.varint(SymmetryGroup::kMaxOrder));
  for (auto& images : permutations) {
    images = in.list<int>();
    require(std::ssize(images) == game.sites() && std::ranges::max(images) < game.sites() &&
            CellSet::of(images).size() == game.sites());
  }
  auto first_blocks = in.list<Mask>();
  require(in.at_end() && !permutations.empty() && std::ranges::is_sorted(permutations[0]));
  require(!first_blocks.empty() && first_blocks[0] == (Mask{1} << game.sites()) - 1);
  require(std::ranges::is_sorted(first_blocks, {}, file_order));
  return {SymmetryGroup(permutations), std::move(first_blocks)};
}

std::size_t FrontierShape::chunk_of(Mask occupied) const {
  return std::ranges::upper_bound(first_blocks, file_order(occupied), {}, file_order) -
         first_blocks.begin() - 1;
}

bool FrontierLayout::suits(const Game& game) {
  const Argument kind = family(game.spec().rules).argument;
  return (kind == Argument::BoardAndRun || kind == Argument::LinesFile) && game.sites() > 0 &&
         game.sites() <= kMaxMaskCells;
}

FrontierLayout::FrontierLayout(const Container& container, const Game& game, ByteView description,
                               std::size_t cache_bytes)
    : container_(container),
      misere_(game.spec().misere),
      shape_(FrontierShape::decode(game, description)),
      lines_(line_masks(game.spec())),
      cache_(container.chunks(), cache_bytes) {
  require(shape_.first_blocks.size() == container.chunks());
}

void FrontierLayout::check_chunk(std::size_t chunk, ByteView content) const {
  const Blocks blocks(content);
  require(!blocks.occupied().empty() && blocks.occupied()[0] == shape_.first_blocks[chunk]);
  require(shape_.chunk_of(blocks.occupied().back()) == chunk);
}

Outcome FrontierLayout::outcome(const Position& position) const {
  Mask left = 0;
  Mask right = 0;
  for (std::size_t cell = 0; cell < position.size(); ++cell) {
    left |= static_cast<Mask>(position[cell] == kLeft) << cell;
    right |= static_cast<Mask>(position[cell] == kRight) << cell;
  }
  if (misere_) std::swap(left, right);  // They are now each side's assets.
  const bool left_has_won = has_subset(lines_, left);
  const bool right_has_won = has_subset(lines_, right);
  if (left_has_won) return right_has_won ? Outcome::Illegal : Outcome::L;
  if (right_has_won) return Outcome::R;

  const Symmetry& symmetry = shape_.group.canonising(left | right);
  const Mask occupied = symmetry(left | right);
  const std::size_t chunk = shape_.chunk_of(occupied);
  const auto blocks = cache_.get(chunk, [&] {
    return container_.decode(chunk, [](ByteView content) { return Blocks(content); });
  });
  const auto place = std::ranges::lower_bound(blocks->occupied(), occupied);
  if (place == blocks->occupied().end() || *place != occupied)
    container_.damaged("a block is missing");
  const std::size_t block = place - blocks->occupied().begin();

  const auto moving_second = [&](Mask assets) {
    const Subset point = to_subset(symmetry(assets), occupied);
    if (has_subset(blocks->frontier(block, kToWin), point)) return Result::Win;
    return has_subset(blocks->frontier(block, kToDraw), point) ? Result::Draw : Result::Loss;
  };
  return outcome_of(-moving_second(right), -moving_second(left));
}

}  // namespace posdb
