#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/table/dense_layout.h"
#include "generator/encoding/count.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::dense {

/// Whether a ban or an ending does. That takes a flood fill, and outweighs all other work.
bool tests_for_surrounded_chains(const rule_file::RuleFile& file);

/// All that the dense engine works out before it solves a position: which sections a table has, and
/// in which order they can be solved.
///
/// Some counts only rise or only fall, as the stones do in Clobber. A tier is the sections that are
/// equally far on by those counts. A move either stays within its tier, or is an exit to one that
/// is nearer the end of play. A move from a hand is always an exit. The tiers are solved from that
/// end.
class Schedule {
 public:
  static constexpr std::size_t kNowhere = SIZE_MAX;

  struct Move {
    const rule_file::Rewrite* rewrite;
    BlockKey tested;     ///< A block that it fits has these bits of its key
    BlockKey wanted;     ///< as they are here.
    std::size_t change;  ///< Which of the game's changes it makes to the counts.
    /// The terms that it may complete, and so earn a capture. It is then listed twice: for the
    /// positions in which it does not, and as `captures`.
    std::vector<rule_file::Term> closers;
    bool captures = false;
  };
  /// A side's moves.
  struct Moves {
    std::vector<Move> exits;
    std::vector<Move> within;
  };

  struct Section {
    BlockSpace::Counts counts;
    int variables;
    int stones;
    Count arrangements;
    double blocks;  ///< About how many are stored.
    /// For each change, the section to which it leads, and that from which it does; or kNowhere.
    std::vector<std::size_t> later;
    std::vector<std::size_t> earlier;
    std::size_t last_tier = 0;  ///< The last that reads it.
    std::size_t passed = 0;     ///< The section that has its positions with the other side to move.
    std::vector<bool> guards;   ///< Whether each may hold, as far as the counts tell.
    std::array<bool, 2> may_lack{};  ///< Whether play can go on with none of a side's stones here.

    bool allows(const Move& move) const {
      return later[move.change] != kNowhere &&
             (move.rewrite->guard == rule_file::Rewrite::kAlways || guards[move.rewrite->guard]);
    }
  };

  /// Sections `begin` to `end` - 1.
  struct Tier {
    std::size_t begin;
    std::size_t end;
    bool has_moves_within;
  };

  /// As Engine::objection.
  static std::optional<std::string> objection(const Game& game,
                                              const std::optional<Position>& from);

  /// For all legal arrangements, or those that can follow `from` as far as their counts tell. The
  /// game must outlive it.
  Schedule(const Game& game, const std::optional<Position>& from, bool with_depth);

  const rule_file::RuleFile& file() const { return file_; }
  /// It has no sections yet.
  const DenseShape& shape() const { return shape_; }
  const BlockSpace& space() const { return shape_.space; }
  const Moves& moves(Side side) const { return moves_[index(side)]; }
  /// For each site: the terms that spare a stone there from the captures of `side`.
  const std::vector<std::vector<rule_file::Term>>& shelters(Side side) const {
    return shelters_[index(side)];
  }
  const std::vector<Section>& sections() const { return sections_; }
  const std::vector<Tier>& tiers() const { return tiers_; }
  /// By stones, the arrangements that are covered but in no section, since their counts are
  /// illegal.
  const std::vector<Count>& left_out() const { return left_out_; }

  /// About how long a tier takes one thread, in seconds.
  double work(const Tier& tier) const;

  // The scores of a block are some truth tables, called planes: `wins`; `holds`, unless it would be
  // the same; and the binary digits of the length.

  bool has_depth() const { return has_depth_; }
  std::size_t holds_plane() const { return shape_.results - 1; }
  std::size_t first_length_plane() const { return shape_.results; }
  /// Without depths there is one such plane only if a side that is stuck does not lose. It then
  /// tells a losing move from none.
  std::size_t planes_for(int longest) const;
  /// Without depths, the exits of a tier need no plane `wins`.
  std::size_t exit_planes_for(int longest) const {
    return planes_for(longest) - (has_depth_ ? 0 : 1);
  }
  /// Whether a position can be drawn otherwise than by endless play.
  bool has_drawn_endings() const;

 private:
  double options(const Section& section, const Move& move) const;
  void compile_moves();
  void list_sections(BlockSpace::Counts& counts, int kind);
  void add_move(Side side, Move move, const BlockSpace::Counts& change);
  void add_section(const BlockSpace::Counts& counts);
  bool survey_colourings(Section& section) const;
  bool is_exit(const BlockSpace::Counts& change) const;
  void link_sections();
  int progress(const BlockSpace::Counts& counts) const;

  const rule_file::RuleFile& file_;
  bool has_depth_;
  DenseShape shape_;
  int fixed_stones_;
  std::vector<int> signs_;  ///< For each kind, whether its count only rises or only falls.
  std::vector<int> constant_kinds_;
  std::vector<BlockSpace::Counts> changes_;
  std::array<Moves, 2> moves_;
  std::array<std::vector<std::vector<rule_file::Term>>, 2> shelters_;
  std::vector<Section> sections_;
  std::vector<Tier> tiers_;
  std::vector<Count> left_out_;
};

}  // namespace posdb::dense
