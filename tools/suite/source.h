#pragma once

#include "formats/table/table_reader.h"
#include "solver/method.h"

namespace posdb::suite {

/// Where a selection gets its results: from a table, or by search, perhaps with a book's help. What
/// it is made from must outlive it.
class Source {
 public:
  /// A table or a book.
  Source(const TableReader& file)  // NOLINT(google-explicit-constructor)
      : game_(&file.game()), file_(&file) {}
  explicit Source(const Game& game) : game_(&game) {}

  const Game& game() const { return *game_; }
  /// Null if results are searched for.
  const TableReader* table() const { return book() == nullptr ? file_ : nullptr; }
  const TableReader* book() const { return file_ != nullptr && file_->is_book() ? file_ : nullptr; }
  /// Whichever of those it has.
  const TableReader* file() const { return file_; }
  /// Where play begins.
  const Position& root() const { return file_ == nullptr ? game_->start() : file_->header().root; }
  /// Tells it from any other.
  Bytes identity() const;

 private:
  const Game* game_;
  const TableReader* file_ = nullptr;
};

/// Whether a game is to be solved into a table in memory, and not searched. With Auto, a small one
/// is. That depends on the game alone, so that a selection is the same on every machine.
bool takes_table(const Game& game, Method method);

}  // namespace posdb::suite
