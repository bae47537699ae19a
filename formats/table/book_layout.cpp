#include "formats/table/book_layout.h"

#include <algorithm>

#include "generator/compiler/symmetries.h"

namespace posdb {
namespace {

constexpr std::size_t kRecordsInChunk = 1024;

void write_situation(ByteWriter& out, const Situation& situation) {
  out.varint(index(situation.mover));
  out.list(situation.position);
}

Situation read_situation(ByteReader& in, std::size_t sites) {
  Situation situation{kSides[in.varint(1)], in.list<State>()};
  require(situation.position.size() == sites);
  return situation;
}

}  // namespace

EncodedBook encode_book(std::span<const BookRecord> records,
                        std::span<const GameSymmetry> symmetries) {
  ByteWriter layout;
  layout.each(symmetries, [&](const GameSymmetry& symmetry) {
    layout.list(symmetry.images);
    layout.varint(static_cast<std::uint64_t>(symmetry.swaps_sides));
    layout.varint(static_cast<std::uint64_t>(symmetry.swaps_stones));
  });
  EncodedBook book;
  for (std::size_t first = 0; first < records.size(); first += kRecordsInChunk) {
    write_situation(layout, records[first].situation);
    ByteWriter out;
    out.each(records.subspan(first, std::min(kRecordsInChunk, records.size() - first)),
             [&](const BookRecord& record) {
               write_situation(out, record.situation);
               out.varint(1 + static_cast<int>(record.result));
               out.varint(record.depth);
             });
    book.chunks.push_back(out.take());
  }
  book.layout = layout.take();
  return book;
}

BookLayout::BookLayout(const Container& container, const Game& game, const Header& header,
                       std::size_t cache_bytes)
    : container_(container), sites_(game.sites()), cache_(container.chunks(), cache_bytes) {
  ByteReader in(header.layout);
  symmetries_ = in.each([&] {
    GameSymmetry symmetry{in.list<int>(), in.varint(1) != 0, in.varint(1) != 0};
    require(std::ranges::is_permutation(symmetry.images, compiler::identity(game.cells())));
    return symmetry;
  });
  while (!in.at_end()) firsts_.push_back(read_situation(in, sites_));
  require(firsts_.size() == container.chunks() && std::is_sorted(firsts_.begin(), firsts_.end()));
}

BookLayout::Chunk BookLayout::decode(std::size_t chunk, ByteView content) const {
  ByteReader in(content);
  std::vector<BookRecord> records = in.each([&] {
    return BookRecord{read_situation(in, sites_),
                      static_cast<Result>(static_cast<int>(in.varint(2)) - 1),
                      in.number<std::uint16_t>()};
  });
  require(in.at_end() && !records.empty() && records[0].situation == firsts_[chunk] &&
          std::ranges::is_sorted(records, std::less(), &BookRecord::situation));
  return {std::move(records)};
}

std::vector<BookRecord> BookLayout::records(std::size_t chunk) const {
  return container_.decode(chunk, [&](ByteView content) { return decode(chunk, content); }).records;
}

std::optional<BookRecord> BookLayout::find(const Situation& situation) const {
  const Situation key = least_image(situation, symmetries_);
  const std::size_t later = std::upper_bound(firsts_.begin(), firsts_.end(), key) - firsts_.begin();
  if (later == 0) return std::nullopt;
  const auto chunk = cache_.get(later - 1, [&] { return Chunk{records(later - 1)}; });
  const auto found =
      std::ranges::lower_bound(chunk->records, key, std::less(), &BookRecord::situation);
  if (found == chunk->records.end() || found->situation != key) return std::nullopt;
  return *found;
}

bool BookLayout::covers(std::span<const State> position) const {
  return std::ranges::all_of(kSides, [&](Side mover) {
    return find({mover, {position.begin(), position.end()}}).has_value();
  });
}

Entry BookLayout::entry(const Position& position) const {
  const std::optional<BookRecord> left = find({Side::Left, position});
  const std::optional<BookRecord> right = find({Side::Right, position});
  if (!left || !right) container_.damaged("a position is missing from the book");
  const auto length = [](const BookRecord& record) {
    return record.result == Result::Draw ? 0 : record.depth + 1;
  };
  return {outcome_of(left->result, right->result), {length(*left), length(*right)}};
}

void BookLayout::outcomes(std::span<const State> positions, std::span<Outcome> results,
                          const ForEach& /*for_each*/) const {
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::span<const State> position = positions.subspan(i * sites_, sites_);
    results[i] = entry({position.begin(), position.end()}).outcome;
  }
}

void BookLayout::check_chunk(std::size_t chunk, ByteView content) const { decode(chunk, content); }

}  // namespace posdb
