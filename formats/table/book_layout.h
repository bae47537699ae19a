#pragma once

#include <optional>
#include <vector>

#include "formats/table/chunk_cache.h"
#include "formats/table/container.h"
#include "formats/table/header.h"
#include "formats/table/layout.h"
#include "generator/compiler/orbits.h"

namespace posdb {

/// What an opening book holds for a situation that is the least of its images.
struct BookRecord {
  Situation situation;
  Result result = Result::Draw;
  int depth = 0;  ///< It is 0 in a draw, and in a book without depths.
};

/// The data chunks of a book, and their description for its header.
struct EncodedBook {
  std::vector<Bytes> chunks;
  Bytes layout;
};

/// The records are in the order of their situations.
EncodedBook encode_book(std::span<const BookRecord> records,
                        std::span<const GameSymmetry> symmetries);

/// A sorted list of records.
class BookLayout final : public Layout {
 public:
  /// The arguments must outlive it. Throws Malformed.
  BookLayout(const Container& container, const Game& game, const Header& header,
             std::size_t cache_bytes);

  bool covers(std::span<const State> position) const override;
  Entry entry(const Position& position) const override;
  void outcomes(std::span<const State> positions, std::span<Outcome> results,
                const ForEach& for_each) const override;
  void check_chunk(std::size_t chunk, ByteView content) const override;

  /// It reads afresh, past the cache.
  std::vector<BookRecord> records(std::size_t chunk) const;

 private:
  struct Chunk {
    std::size_t bytes() const {
      return records.size() * (64 + sizeof(State) * records[0].situation.position.size());
    }

    std::vector<BookRecord> records;
  };

  Chunk decode(std::size_t chunk, ByteView content) const;
  std::optional<BookRecord> find(const Situation& situation) const;

  const Container& container_;
  std::size_t sites_;
  std::vector<GameSymmetry> symmetries_;
  std::vector<Situation> firsts_;  ///< Of each chunk.
  ChunkCache<Chunk> cache_;
};

}  // namespace posdb
