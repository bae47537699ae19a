#pragma once

#include <span>
#include <vector>

#include "solver/dense/block_conditions.h"
#include "solver/dense/cube.h"
#include "solver/dense/section.h"
#include "solver/dense/tables.h"

namespace posdb::dense {

/// Finds the best option of all the positions of a block at once. Each thread has its own.
///
/// What it gives is laid out as the block's row is stored, and stays until the next call.
class OptionReader {
 public:
  /// The truth tables that it holds, for so many planes.
  static std::size_t tables_for(const Schedule& schedule, std::size_t planes) {
    return (schedule.has_depth() ? 4 : 3) * planes + schedule.file().guards.size() +
           tables_for_captures(schedule);
  }

  /// For blocks of up to so many planes and words.
  OptionReader(const Schedule& schedule, const Sections& sections, const Kernel& kernel,
               std::size_t planes, std::size_t words, MemoryBudget& budget);

  /// The score of the best exit, in so many planes; or zeros where there is none.
  const Tables& best_exit(const Section& section, std::size_t row, std::size_t planes);
  /// For each of two planes from `first`: whether some move within the tier leads to a position
  /// that has it. That may be wrong for all but the `wanted` positions.
  const Tables& any_move_within(const Section& section, std::size_t row, std::size_t first,
                                const Word* wanted);
  /// The results of the block's own positions with the other side to move.
  const Tables& after_pass(const Section& section, std::size_t row);

 private:
  /// The positions that have a move: those in both tables, but in none of some of `closers_`.
  struct Guards {
    const Word* own = nullptr;  ///< Null for all.
    const Word* victim = nullptr;
    std::uint32_t first_closer = 0;
    std::uint32_t end_closer = 0;
  };
  struct Option {
    Substitution substitution;
    const Section* section;
    BlockKey key;
    std::size_t row;
    Guards guards;
  };
  /// Where a move leads.
  struct Target {
    const Section& section;
    BlockKey key;
    BlockSites sites;  ///< What it holds, in terms of the earlier block.
    Side mover;
  };

  /// One for each site, and one for several guards together.
  static std::size_t tables_for_captures(const Schedule& schedule) {
    return schedule.file().captures.empty() ? 0 : schedule.space().sites() + 1;
  }

  void list(const Section& section, std::size_t row, std::span<const Schedule::Move> moves,
            const Word* wanted = nullptr);
  void add_closing(const Schedule::Move& move, const Section& section, const BlockSites& sites,
                   const Target& target, Cube cube, const Word* guard);
  void add_captures(const BlockSites& sites, Target target, Cube cube, const Word* guard);
  void add(const Target& target, Cube cube, Guards guards);
  void evaluate_guard(int guard, const BlockSites& sites, const Word* wanted, bool complements);
  void evaluate_victims(const BlockSites& sites, Side mover);
  const Word* guard_of(const Option& option);
  static void prefetch(const Option& option, std::size_t first, std::size_t planes);
  void read(const Option& option, std::size_t first, std::size_t planes, const Tables& sums);
  const Tables& as_stored(const Section& section, std::size_t row, std::size_t planes);

  const Schedule& schedule_;
  const Sections& sections_;
  Kernel kernel_;
  BlockConditions conditions_;
  std::vector<Option> options_;
  enum class Guard : std::uint8_t { Unknown, Never, Sometimes, Always };
  std::vector<Guard> known_guards_;
  Tables guards_;
  std::vector<Cube> closers_;  ///< Where the options of the block would earn a capture.
  /// For each site of the block: where an opposing stone may be taken, or null for anywhere. It is
  /// empty until a capture needs it.
  std::vector<const Word*> victims_;
  Tables for_captures_;
  Tables best_;
  Tables option_;
  Tables fetched_;
  Tables spare_;
};

}  // namespace posdb::dense
