#include "solver/dense/row_solver.h"

#include <bit>

#include "solver/runtime/vectorised.h"

namespace posdb::dense {
namespace {

/// Calls `body` for each word of some tables, on vectors.
template <class Body>
void each_word(std::size_t words, Body body) {
  vectorised([=] {
    POSDB_INDEPENDENT
    for (std::size_t w = 0; w < words; ++w) body(w);
  });
}

bool is_empty(const Word* table, std::size_t words) {
  return std::all_of(table, table + words, [](Word word) { return word == 0; });
}

void find_undecided(const Section& section, std::size_t row, Word* found) {
  each_word(section.words,
            [=, wins = section.scores->row(0, row), holds = section.scores->row(1, row)](
                std::size_t w) { found[w] = holds[w] & ~wins[w]; });
  if (section.drawn)
    each_word(section.words,
              [=, drawn = section.drawn->row(0, row)](std::size_t w) { found[w] &= ~drawn[w]; });
}

}  // namespace

RowSolver::RowSolver(const Schedule& schedule, const Sections& sections, const Kernel& kernel,
                     std::size_t planes, std::size_t words, MemoryBudget& budget)
    : schedule_(schedule),
      options_(schedule, sections, kernel, planes, words, budget),
      conditions_(schedule.file().graph, kernel),
      own_(kOwnTables, words, budget) {}

void RowSolver::find_endings(const Section& section, std::size_t row) {
  const Side mover = section.mover(row);
  const BlockSites sites(schedule_.space(), section.key(row), section.planned.counts);
  conditions_.begin(sites, schedule_.space().view(mover).complements);
  const EndingSets<BlockSet> found = conditions_.endings(schedule_.file());
  const std::array wires = {found.illegal.wire, found.over.wire,
                            (mover == Side::Left ? found.left_has_won : found.right_has_won).wire,
                            found.drawn.wire};
  if (std::ranges::count(wires, Circuit::kFalse) == std::ssize(wires))
    return own_.clear(wires.size(), section.words);
  conditions_.write(wires, own_.data());
}

const Word* RowSolver::exit_plane(const Section& section, std::size_t plane,
                                  std::size_t row) const {
  return section.exits->row(schedule_.has_depth() ? plane : plane - 1, row);
}

std::uint64_t RowSolver::start(const Section& section, std::size_t row) {
  const std::size_t words = section.words;
  const std::size_t planes = section.scores->size();
  const std::size_t results = schedule_.first_length_plane();
  const bool is_final = section.exits == nullptr;
  find_endings(section, row);
  const Tables& best = options_.best_exit(section, row, planes);
  for (std::size_t plane = 0; !is_final && plane < section.exits->size(); ++plane)
    section.exits->write(plane, row * words,
                         {best[schedule_.has_depth() ? plane : plane + 1], words});
  if (section.drawn) section.drawn->write(0, row * words, {own_[kDrawn], words});

  Word* const wins = best[0];
  Word* const holds = best[schedule_.holds_plane()];
  Word* const carry = own_[kCarry];
  // What the side to move gets by its moves.
  if (!is_final) {
    if (schedule_.has_depth()) best.clear(planes, words);
    std::fill_n(holds, words, ~Word{0});
  } else if (schedule_.file().stuck != Result::Loss) {
    std::copy_n(holds, words, carry);
    for (std::size_t plane = results; plane < planes; ++plane)
      each_word(words, [=, digit = best[plane]](std::size_t w) { carry[w] |= digit[w]; });
    each_word(words, [=](std::size_t w) { holds[w] |= ~carry[w]; });
    if (schedule_.file().stuck == Result::Win)
      each_word(words, [=](std::size_t w) { wins[w] |= ~carry[w]; });
  }

  // What the other side gets, with the endings.
  const Word* const illegal = own_[kIllegal];
  const Word* const over = own_[kOver];
  each_word(words,
            [=, won = own_[kWon], drawn = own_[kDrawn], used = used_bits(section.planned.variables),
             has_depth = schedule_.has_depth()](std::size_t w) {
              const Word legal = ~illegal[w] & used;
              const Word other_wins = legal & ~((holds[w] & ~over[w]) | won[w] | drawn[w]);
              const Word other_holds = legal & ~((wins[w] & ~over[w]) | won[w]);
              carry[w] = legal & ~only_if(has_depth, other_wins ^ other_holds);
              wins[w] = other_wins;
              holds[w] = other_holds;
            });
  if (!schedule_.has_depth() && planes > results) std::copy_n(carry, words, best[results]);
  // The length is one more than the best option's, or 1 where play is over.
  for (std::size_t plane = results; schedule_.has_depth() && plane < planes; ++plane) {
    each_word(words, [=, digit = best[plane]](std::size_t w) {
      const Word before = digit[w] & ~over[w] & ~illegal[w];
      digit[w] = before ^ carry[w];
      carry[w] &= before;
    });
  }
  for (std::size_t plane = 0; plane < planes; ++plane)
    section.scores->write(plane, row * words, {best[plane], words});
  return count_bits(illegal, words);
}

/// A position's option is legal if it holds, or else is over and so has the length 1.
void RowSolver::decide_stuck(const Section& section, std::size_t row, Word* won, Word* lost) {
  const std::size_t words = section.words;
  for (std::size_t plane = 0; plane < section.exits->size(); ++plane)
    each_word(words,
              [=, exit = section.exits->row(plane, row)](std::size_t w) { won[w] &= ~exit[w]; });
  if (!is_empty(won, words)) {
    const Tables& within = options_.any_move_within(section, row, schedule_.holds_plane(), won);
    each_word(words, [=, holds = within[0], ends = within[1]](std::size_t w) {
      won[w] &= ~holds[w] & ~ends[w];
    });
  }
  if (schedule_.file().stuck == Result::Loss) std::swap_ranges(won, won + words, lost);
}

void RowSolver::decide(const Section& section, std::size_t row, int round, Word* won, Word* lost) {
  const std::size_t words = section.words;
  find_undecided(section, row, won);
  std::fill_n(lost, words, 0);
  if (is_empty(won, words)) return;
  if (round == 0) return decide_stuck(section, row, won, lost);

  Word* const is_due = own_[kCarry];  // Whether the best exit's length is at most the round.
  std::fill_n(is_due, words, ~Word{0});
  const std::size_t digits =
      schedule_.has_depth() ? section.exits->size() - schedule_.first_length_plane() : 0;
  for (std::size_t digit = 0; digit < digits && round >> digits == 0; ++digit) {
    each_word(words, [=, own = exit_plane(section, schedule_.first_length_plane() + digit, row),
                      bit = only_if((round >> digit & 1) != 0, ~Word{0})](std::size_t w) {
      is_due[w] ^= (own[w] ^ bit) & (is_due[w] ^ bit);
    });
  }
  const Tables& within = options_.any_move_within(section, row, 0, won);
  each_word(
      words,
      [=, wins = within[0], holds = within[1], exit_holds = exit_plane(section, 1, row),
       exit_wins = section.exits->row(0, row), has_depth = schedule_.has_depth()](std::size_t w) {
        const Word undecided = won[w];
        won[w] = undecided & (wins[w] | only_if(has_depth, exit_wins[w] & is_due[w]));
        lost[w] = undecided & ~holds[w] & ~exit_holds[w] & is_due[w];
      });
}

void RowSolver::record(const Section& section, std::size_t row, int round, const Word* won,
                       const Word* lost) const {
  const std::size_t words = section.words;
  if (round == 0 && schedule_.file().stuck == Result::Draw)
    return each_word(
        words, [=, drawn = section.drawn->row(0, row)](std::size_t w) { drawn[w] |= won[w]; });
  each_word(words, [=, wins = section.scores->row(0, row),
                    holds = section.scores->row(1, row)](std::size_t w) {
    wins[w] |= lost[w];
    holds[w] &= ~won[w];
  });
  for (unsigned digits = schedule_.has_depth() ? round + 1 : 0; digits != 0; digits &= digits - 1) {
    Word* const digit =
        section.scores->row(schedule_.first_length_plane() + std::countr_zero(digits), row);
    each_word(words, [=](std::size_t w) { digit[w] |= won[w] | lost[w]; });
  }
}

const Word* RowSolver::exits_of_length(const Section& section, std::size_t row, int length) {
  Word* const found = own_[kCarry];
  const std::size_t digits = section.exits->size() - schedule_.first_length_plane();
  find_undecided(section, row, found);
  if (length >> digits != 0) std::fill_n(found, section.words, 0);
  for (std::size_t digit = 0; digit < digits; ++digit) {
    each_word(section.words,
              [=, own = exit_plane(section, schedule_.first_length_plane() + digit, row),
               bit = only_if((length >> digit & 1) != 0, ~Word{0})](std::size_t w) {
                found[w] &= ~(own[w] ^ bit);
              });
  }
  return found;
}

}  // namespace posdb::dense
