#include "formats/table/dense_layout.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace posdb {
namespace {

Result result_of(const DenseScore& score) {
  return score.wins ? Result::Loss : score.holds ? Result::Draw : Result::Win;
}

}  // namespace

BlockSpace DenseShape::space_of(const Game& game, const Position& root,
                                std::vector<std::vector<int>> group,
                                std::optional<compiler::Mirror> mirror) {
  std::vector<int> open = game.rules().open_sites(root);
  std::erase_if(open, [&](int site) { return site >= game.cells(); });
  return {game.encoder().states(0), Position(root.begin(), root.begin() + game.cells()),
          Cells<1>::of(open).word(0), std::move(group), std::move(mirror)};
}

Bytes DenseShape::encode() const {
  ByteWriter out;
  out.varint(space.group().size());
  for (const std::vector<int>& images : space.group()) out.list(images);
  out.varint(space.mirror() ? 1 + static_cast<int>(space.mirror()->swaps_stones) : 0);
  if (space.mirror()) out.list(space.mirror()->images);
  out.list(least);
  out.list(most);
  out.varint(results);
  if (!hands.empty()) out.each(hands, [&](Hands each) { out.list(each); });
  write_sections(out, sections);
  if (deepest_chunk) out.varint(*deepest_chunk);
  return out.take();
}

DenseShape DenseShape::decode(const Game& game, const Position& root, ByteView bytes) {
  require(game.file() != nullptr && game.cells() > 0 &&
          BlockSpace::fits(game.cells(), game.encoder().states(0)));
  ByteReader in(bytes);
  const auto permutation = [&] {
    std::vector<int> images = in.list<int>();
    require(std::ranges::is_permutation(images, compiler::identity(game.cells())));
    return images;
  };
  std::vector<std::vector<int>> group(in.varint(KeyPermutations::kMost));
  require(!group.empty());
  std::ranges::generate(group, permutation);
  std::optional<compiler::Mirror> mirror;
  if (const std::uint64_t kind = in.varint(2); kind > 0) mirror = {permutation(), kind == 2};
  DenseShape shape{space_of(game, root, std::move(group), std::move(mirror))};
  const auto counts = [&] {
    BlockSpace::Counts found = in.list<int>();
    require(std::ssize(found) == shape.space.kinds());
    return found;
  };
  shape.least = counts();
  shape.most = counts();
  shape.results = static_cast<int>(in.varint(2));
  if (game.has_hands()) {
    shape.hands = in.each([&] {
      require(in.varint() == 2);
      return Hands{in.integer(), in.integer()};
    });
  }
  shape.sections = read_sections(in);
  for (const Section& section : shape.sections)
    require(std::ssize(section.counts) == shape.space.kinds() + game.sites() - game.cells() &&
            shape.space.variables(section.counts) <= kMostVariables);
  if (!in.at_end()) shape.deepest_chunk = in.varint();
  require(in.at_end() && shape.results > 0);
  return shape;
}

bool DenseShape::covers(const BlockSpace::Counts& counts) const {
  return is_within_bounds(counts) &&
         (!space.has_hands(counts) || std::ranges::binary_search(hands, space.hands(counts)));
}

bool DenseShape::is_within_bounds(const BlockSpace::Counts& counts) const {
  for (int kind = 0; kind < space.kinds(); ++kind) {
    if (space.total(counts, kind) < least[kind] || space.total(counts, kind) > most[kind])
      return false;
  }
  return true;
}

void write_sections(ByteWriter& out, const std::vector<DenseShape::Section>& sections) {
  out.varint(sections.size());
  for (const auto& [counts, first_keys] : sections) {
    out.list(counts);
    out.varint(first_keys.size());
    for (BlockKey before = 0; const BlockKey key : first_keys)
      out.varint(key - std::exchange(before, key));
  }
}

std::vector<DenseShape::Section> read_sections(ByteReader& in) {
  std::vector<DenseShape::Section> sections(in.length());
  for (auto& [counts, first_keys] : sections) {
    counts = in.list<int>();
    first_keys = in.list<BlockKey>();
    std::partial_sum(first_keys.begin(), first_keys.end(), first_keys.begin());
    require(!first_keys.empty() && std::ranges::is_sorted(first_keys));
  }
  return sections;
}

DenseIndex::DenseIndex(DenseShape shape, bool has_depth)
    : shape_(std::move(shape)), has_depth_(has_depth) {
  for (std::size_t i = 0; i < shape_.sections.size(); ++i) {
    sections_[shape_.sections[i].counts] = i;
    first_chunks_.push_back(first_chunks_.back() +
                            shape_.sections[i].first_keys.size() * cut_of(i).pieces);
  }
}

DenseCut DenseIndex::cut_of(std::size_t section) const {
  return {shape_.space.variables(shape_.sections[section].counts), has_depth_, shape_.results};
}

std::size_t DenseIndex::section_of(std::size_t chunk) const {
  return std::ranges::upper_bound(first_chunks_, chunk) - first_chunks_.begin() - 1;
}

std::uint64_t DenseIndex::first_number(std::size_t chunk) const {
  const DenseCut cut = cut_of(section_of(chunk));
  return (chunk - first_chunks_[section_of(chunk)]) % cut.pieces << cut.variables;
}

DenseChunk DenseIndex::decode(std::size_t chunk, Bytes content) const {
  const std::size_t section = section_of(chunk);
  const DenseCut cut = cut_of(section);
  DenseChunk decoded(cut, shape_.space.tables(), std::move(content));
  require(decoded.keys()[0] ==
          shape_.sections[section].first_keys[(chunk - first_chunks_[section]) / cut.pieces]);
  return decoded;
}

DenseIndex::Address DenseIndex::address(std::span<const State> position, Side mover) const {
  const BlockSpace& space = shape_.space;
  const auto section = sections_.find(space.stored(space.counts(position), mover));
  require(section != sections_.end());
  const std::vector<BlockKey>& first_keys = shape_.sections[section->second].first_keys;
  const DenseCut cut = cut_of(section->second);
  const auto [key, colours] = space.pack(position);
  const BlockSpace::View& view = space.view(mover);
  const KeyPermutations::Least least = view.symmetries.least(key);
  const std::uint64_t number = space.number(view, colours, least.key, least.first());
  const std::size_t run = std::upper_bound(first_keys.begin() + 1, first_keys.end(), least.key) -
                          first_keys.begin() - 1;
  return {
      first_chunks_[section->second] + run * cut.pieces + (number >> cut.variables) % cut.pieces,
      least.key, number % (std::uint64_t{1} << cut.variables)};
}

DenseScore DenseIndex::score(const DenseChunk& chunk, const Address& address, Side mover) const {
  const auto block = std::ranges::lower_bound(chunk.keys(), address.key);
  require(block != chunk.keys().end() && *block == address.key);
  return chunk.score(shape_.space.view(mover).table, block - chunk.keys().begin(), address.number);
}

Entry DenseIndex::entry(const Position& position, const Load& load) const {
  const Address left = address(position, Side::Left);
  const Address right = address(position, Side::Right);
  const std::array scores = {score(*load(left.chunk), left, Side::Left),
                             score(*load(right.chunk), right, Side::Right)};
  return {outcome_of(result_of(scores[0]), result_of(scores[1])),
          {scores[0].length, scores[1].length}};
}

DenseLayout::DenseLayout(const Container& container, const Game& game, const Header& header,
                         std::size_t cache_bytes)
    : container_(container),
      rules_(game.rules()),
      index_(DenseShape::decode(game, header.root, header.layout), header.has_depth),
      cache_(container.chunks(), cache_bytes) {
  require(index_.chunks() == container.chunks() && header.searched_cells == 0 &&
          shape().deepest_chunk < std::optional(container.chunks()));
}

bool DenseLayout::covers(std::span<const State> position) const {
  return shape().covers(shape().space.counts(position));
}

std::shared_ptr<const DenseChunk> DenseLayout::cached(std::size_t chunk) const {
  return cache_.get(chunk, [&] {
    return container_.decode(
        chunk, [&](Bytes content) { return index_.decode(chunk, std::move(content)); });
  });
}

Entry DenseLayout::entry(const Position& position) const try {
  return rules_.legal(position)
             ? index_.entry(position, [this](std::size_t chunk) { return cached(chunk); })
             : Entry{};
} catch (const Malformed&) {
  container_.damaged("it lacks a legal position");
}

std::optional<HalfEntry> DenseLayout::half_entry(const Position& position, Side mover) const try {
  if (!index_.has(position, mover)) return std::nullopt;
  const DenseIndex::Address address = index_.address(position, mover);
  const DenseScore score = index_.score(*cached(address.chunk), address, mover);
  return HalfEntry{result_of(score), score.length};
} catch (const Malformed&) {
  container_.damaged("it lacks a legal position");
}

void DenseLayout::outcomes(std::span<const State> positions, std::span<Outcome> results,
                           const ForEach& for_each) const {
  constexpr std::size_t kShare = 1 << 17;
  const std::size_t sites = positions.size() / results.size();
  for_each((results.size() - 1) / kShare + 1, [&](std::size_t share) {
    const std::size_t count = std::min(kShare, results.size() - share * kShare);
    read_in_order(positions.subspan(share * kShare * sites, count * sites),
                  results.subspan(share * kShare, count));
  });
}

/// In the order of the file, so that each chunk is unpacked once.
void DenseLayout::read_in_order(std::span<const State> positions, std::span<Outcome> results) const
    try {
  std::vector<std::pair<DenseIndex::Address, std::size_t>> wanted;
  Position position(positions.size() / results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    std::copy_n(&positions[i * position.size()], position.size(), position.begin());
    results[i] = rules_.legal(position) ? Outcome::D : Outcome::Illegal;
    if (results[i] == Outcome::Illegal) continue;
    for (const Side mover : kSides)
      wanted.emplace_back(index_.address(position, mover), 2 * i + posdb::index(mover));
  }
  std::ranges::sort(wanted, {}, [](const auto& pair) { return pair.first.chunk; });
  std::vector<Result> found(2 * results.size());
  std::shared_ptr<const DenseChunk> chunk;
  for (std::size_t held = SIZE_MAX; const auto& [address, question] : wanted) {
    if (std::exchange(held, address.chunk) != address.chunk) chunk = cached(held);
    found[question] = result_of(index_.score(*chunk, address, kSides[question % 2]));
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i] != Outcome::Illegal) results[i] = outcome_of(found[2 * i], found[2 * i + 1]);
  }
} catch (const Malformed&) {
  container_.damaged("it lacks a legal position");
}

void DenseLayout::check_chunk(std::size_t chunk, ByteView content) const {
  index_.decode(chunk, {content.begin(), content.end()});
}

}  // namespace posdb
