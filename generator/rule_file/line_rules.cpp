#include "generator/rule_file/line_rules.h"

#include <bit>
#include <unordered_set>

namespace posdb::rule_file {

/// Sets of stones that cannot be taken off in turn. Most searches end before a memo would pay.
class LineRules::DeadEnds {
 public:
  bool contains(std::uint64_t stones) const { return !known_.empty() && known_.contains(stones); }
  void add(std::uint64_t stones) {
    constexpr int kForgotten = 64;
    if (met_ < kForgotten) {
      ++met_;
    } else {
      known_.insert(stones);
    }
  }

 private:
  int met_ = 0;
  std::unordered_set<std::uint64_t> known_;
};

LineRules::LineRules(const Hypergraph& lines, int cells, int columns)
    : board_((std::uint64_t{1} << cells) - 1), columns_(columns) {
  for (const auto& line : lines.edges) lines_.push_back(CellSet::of(line).word(0));
}

bool LineRules::holds(std::uint64_t stones) const {
  bool found = false;
  for (const std::uint64_t line : lines_) found |= (line & ~stones) == 0;
  return found;
}

std::uint64_t LineRules::tops(std::uint64_t occupied) const {
  return columns_ == 0 ? occupied : occupied & ~(occupied << columns_);
}

bool LineRules::legal(const Bitboards& boards) const {
  const std::uint64_t occupied = boards.left.word(0) | boards.right.word(0);
  return (occupied << columns_ & board_ & ~occupied) == 0 &&
         !(has_line(boards, Side::Left) && has_line(boards, Side::Right));
}

std::uint64_t LineRules::open_cells(const Bitboards& boards) const {
  const std::uint64_t empty = board_ & ~(boards.left.word(0) | boards.right.word(0));
  return columns_ == 0 ? empty : empty & ~(empty >> columns_);
}

bool LineRules::unstacks(std::uint64_t last, std::uint64_t other, DeadEnds& dead_ends) const {
  if (last == 0 || columns_ == 0) return true;
  std::uint64_t choices = last & tops(last | other);
  if (choices == 0 || dead_ends.contains(last | other)) return false;
  for (; choices != 0; choices &= choices - 1) {
    if (unstacks(other, last ^ (choices & -choices), dead_ends)) return true;
  }
  dead_ends.add(last | other);
  return false;
}

bool LineRules::reachable(const Bitboards& boards) const {
  const int lead = std::popcount(boards.left.word(0)) - std::popcount(boards.right.word(0));
  if ((lead != 0 && lead != 1) || !legal(boards)) return false;
  const std::uint64_t last = boards[lead == 1 ? Side::Left : Side::Right].word(0);
  const std::uint64_t other = boards[lead == 1 ? Side::Right : Side::Left].word(0);
  if (last == 0) return true;
  if (holds(other)) return false;
  // Fewer stones never make a line, so only the last move has to undo one.
  DeadEnds dead_ends;
  for (std::uint64_t choices = last & tops(last | other); choices != 0; choices &= choices - 1) {
    const std::uint64_t earlier = last ^ (choices & -choices);
    if (!holds(earlier) && unstacks(other, earlier, dead_ends)) return true;
  }
  return false;
}

}  // namespace posdb::rule_file
