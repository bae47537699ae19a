#pragma once

#include <functional>
#include <memory>

#include "formats/table/container.h"
#include "formats/table/header.h"
#include "formats/table/layout.h"
#include "generator/families/registry.h"
#include "generator/game/oracle.h"

namespace posdb {

struct ReadOptions {
  std::size_t cache_bytes = std::size_t{256} << 20;  ///< For decoded chunks.
  /// Gives the game that the header describes, or throws InputError.
  std::function<GamePtr(const GameSpec&)> make_game = [](const GameSpec& spec) {
    return built_in_games().make(spec, Origin::Table);
  };
};

/// An open table file, of any layout. It reads only the chunks that queries need, and checks
/// each before use: an answer is right, or DamagedFile is thrown. Thread-safe.
class TableReader final : public Oracle {
 public:
  TableReader(FileSystem& files, const std::string& path, const ReadOptions& options = {});

  const Game& game() const override { return *game_; }
  bool knows(const Position& position) const override { return holds(position); }
  bool has_depths() const override { return header_.has_depth; }
  /// Whether it is an opening book. What follows its positions may then be missing, and a Solver
  /// has to search for that.
  bool is_book() const { return header_.opening.has_value(); }
  /// These throw InputError for a position that is not in the table.
  Outcome outcome(const Position& position) const override;
  /// These two also answer for what follows any move from a position of the table.
  Result result(const Position& position, Side mover) const override;
  std::optional<int> depth(const Position& position, Side mover) const override;
  /// For many positions, which stand one after another. Several times as fast as one by one.
  void outcomes(std::span<const State> positions, std::span<Outcome> results,
                const ForEach& for_each = in_turn) const;
  /// What `options` gives for each position and its mover, in batches. An illegal position has
  /// none. Not for a book.
  std::vector<std::vector<Option>> options_of_each(std::span<const State> positions,
                                                   std::span<const Side> movers,
                                                   const ForEach& for_each = in_turn) const;

  void check(std::span<const State> position) const;

  const Header& header() const { return header_; }
  const Container& container() const { return container_; }
  const Layout& layout() const { return *layout_; }
  /// Tells it from any other table. The digest alone leaves out the rules and the counts.
  Bytes identity() const;

 private:
  bool holds(std::span<const State> position) const;
  /// Nothing if the position is illegal.
  std::optional<HalfEntry> half_entry(const Position& position, Side mover) const;

  Container container_;
  Header header_;
  GamePtr game_;
  Position least_;  ///< For each site, the range of its states in the table.
  Position most_;
  std::unique_ptr<const Layout> layout_;
};

}  // namespace posdb
