#include "solver/dense/single_steps.h"

#include <atomic>
#include <boost/container/small_vector.hpp>
#include <map>
#include <mutex>

#include "solver/runtime/parallel.h"

namespace posdb::dense {
namespace {

/// What `find(i, turns)` adds for each i, on all threads and in no special order.
template <class Find>
SingleSteps::Turns gather(std::size_t count, Find find) {
  SingleSteps::Turns all;
  std::mutex mutex;
  parallel_ranges(count, 256, [&](std::size_t begin, std::size_t end) {
    SingleSteps::Turns own;
    for (std::size_t i = begin; i < end; ++i) find(i, own);
    const std::scoped_lock lock(mutex);
    all.insert(all.end(), own.begin(), own.end());
  });
  return all;
}

bool is_about_counts(const rule_file::Condition& condition) {
  return condition.kind == rule_file::Condition::Kind::Count ||
         (!condition.parts.empty() && std::ranges::all_of(condition.parts, is_about_counts));
}

}  // namespace

SingleSteps::MaskedMove::MaskedMove(const rule_file::Rewrite& rewrite, const Schedule::Move& source)
    : change(source.change) {
  const auto bit = [](int site, bool is_set) { return static_cast<std::uint64_t>(is_set) << site; };
  for (const auto [site, states] : rewrite.needs) {
    const bool may_be_empty = (states & just(kEmpty)) != 0;
    tested |= bit(site, !may_be_empty || states == just(kEmpty));
    wanted |= bit(site, !may_be_empty);
    bars_left |= bit(site, (states & just(kLeft)) == 0);
    bars_right |= bit(site, (states & just(kRight)) == 0);
  }
  std::map<int, std::uint64_t> by_distance;
  for (const rule_file::Write& write : rewrite.writes) {
    written |= bit(write.site, true);
    new_stones |= bit(write.site, write.to != kEmpty);
    new_others |= bit(write.site, write.to == kRight);
    if (write.is_carried()) by_distance[write.from - write.site] |= bit(write.site, true);
  }
  carried.assign(by_distance.begin(), by_distance.end());
}

SingleSteps::Turn SingleSteps::MaskedMove::after(const Turn& turn, std::size_t section) const {
  Turn next{(turn.stones & ~written) | new_stones, (turn.others & ~written) | new_others,
            static_cast<std::uint32_t>(section), opponent(turn.mover)};
  for (const auto& [distance, sites] : carried) {
    next.stones |= std::rotr(turn.stones, distance) & sites;
    next.others |= std::rotr(turn.others, distance) & sites;
  }
  return next;
}

SingleSteps::SingleSteps(const Schedule& schedule, const Sections& sections)
    : schedule_(schedule), sections_(sections), neighbours_(schedule.file().graph) {
  for (const rule_file::Condition& guard : schedule.file().guards)
    guards_.emplace_back(guard, neighbours_);
  const rule_file::RuleFile& file = schedule.file();
  for (const Side side : kSides) {
    if (!file.captures.empty()) captures_.emplace_back(file, side, neighbours_);
    std::map<int, MoveGroup> by_guard;
    for (const Schedule::Move& move : schedule.moves(side).within) {
      const rule_file::Rewrite& rewrite = *move.rewrite;
      const bool is_on_counts = rewrite.guard == rule_file::Rewrite::kAlways ||
                                is_about_counts(file.guards[rewrite.guard]);
      MoveGroup& group =
          by_guard.try_emplace(rewrite.guard, MoveGroup{rewrite.guard, is_on_counts}).first->second;
      group.keeps_guard &= stones_added(rewrite, kLeft) == 0 && stones_added(rewrite, kRight) == 0;
      group.forwards.emplace_back(rewrite, move);
      group.backwards.emplace_back(reversed(rewrite), move);
      if (!move.closers.empty())
        group.forwards.back().closes_at = group.backwards.back().closes_at =
            arrival_of(rewrite, stone(side));
    }
    for (auto& [guard, group] : by_guard) groups_[index(side)].push_back(std::move(group));
  }
}

bool SingleSteps::suits(const Schedule& schedule) {
  const rule_file::RuleFile& file = schedule.file();
  return file.letters.size() == 3 &&
         SmallBoards::fits(compiler::HandSites{file.graph.size(), file.hand}.sites(), 3) &&
         std::ranges::none_of(kSides, [&](Side side) {
           return std::ranges::any_of(schedule.moves(side).within, &Schedule::Move::captures);
         });
}

void SingleSteps::list(std::size_t section, std::size_t row, const Word* table, bool wins,
                       Turns& turns) const {
  const Section& own = *sections_[section];
  const BlockKey stones = own.key(row);
  const Side mover = own.mover(row);
  for (std::size_t w = 0; w < own.words; ++w) {
    for (Word rest = table[w]; rest != 0; rest &= rest - 1) {
      std::uint64_t others = 0;
      std::uint64_t number = 64 * w + std::countr_zero(rest);
      for (std::uint64_t sites = stones; sites != 0; sites &= sites - 1, number /= 2)
        others |= sites & -sites & -(number % 2);
      turns.push_back({stones, schedule_.space().view(mover).complements ? stones ^ others : others,
                       static_cast<std::uint32_t>(section), mover, wins});
    }
  }
}

SingleSteps::Bit SingleSteps::locate(const Turn& turn) const {
  const BlockSpace::View& view = schedule_.space().view(turn.mover);
  const Section& section = *sections_[turn.section];
  const KeyPermutations::Least least = view.symmetries.least(turn.stones);
  return {&section, section.row(view.table, section.index.find(least.key)),
          schedule_.space().number(view, turn.others, least.key, least.first())};
}

/// Without the hands.
SmallBoards SingleSteps::boards_of(const Turn& turn) {
  return std::bit_cast<SmallBoards>(std::array{turn.stones & ~turn.others, turn.others});
}

bool SingleSteps::holds(int guard, const Turn& turn) const {
  if (guard == rule_file::Rewrite::kAlways) return true;
  SmallBoards boards = boards_of(turn);
  if (const rule_file::RuleFile& file = schedule_.file(); file.hand > 0) {
    Hands hands = schedule_.space().hands(schedule_.sections()[turn.section].counts);
    if (schedule_.space().mirror() && turn.mover == Side::Right) std::swap(hands[0], hands[1]);
    compiler::HandSites{file.graph.size(), file.hand}.fill(boards, hands);
  }
  return guards_[guard].holds(boards);
}

/// Whether the move that leads to `next` would go on with a capture, and so leave the tier.
bool SingleSteps::captures(const MaskedMove& move, const Turn& next) const {
  return move.closes_at &&
         captures_[index(opponent(next.mover))].follows(boards_of(next), *move.closes_at);
}

bool SingleSteps::is_due(const Bit& bit, int round) const {
  const Planes& exits = *bit.section->exits;
  int length = 0;
  for (std::size_t plane = exits.size();
       schedule_.has_depth() && plane-- > schedule_.first_length_plane();)
    length = 2 * length + static_cast<int>(bit.in(exits, plane));
  return length <= round;
}

bool SingleSteps::loses(const Turn& turn, const Bit& bit, int round) const {
  if (bit.in(*bit.section->exits, schedule_.has_depth() ? 1 : 0) || !is_due(bit, round))
    return false;
  const auto holds_out = [&](const MaskedMove& move) {
    if (!move.fits(turn)) return false;
    const std::size_t later = bit.section->planned.later[move.change];
    if (later == Schedule::kNowhere) return false;
    const Turn next = move.after(turn, later);
    const Bit option = locate(next);
    return option.in(*option.section->scores, 1) && !captures(move, next);
  };
  return std::ranges::none_of(groups_[index(turn.mover)], [&](const MoveGroup& group) {
    return holds(group.guard, turn) && std::ranges::any_of(group.forwards, holds_out);
  });
}

void SingleSteps::take_back(const Turn& turn, int round, Turns& decided) const {
  struct Earlier {
    Turn turn;
    Bit bit;
  };
  boost::container::small_vector<Earlier, 64> all;
  for (const MoveGroup& group : groups_[index(opponent(turn.mover))]) {
    if (group.keeps_guard && !holds(group.guard, turn)) continue;
    for (const MaskedMove& move : group.backwards) {
      if (!move.fits(turn)) continue;
      const std::size_t section = sections_[turn.section]->planned.earlier[move.change];
      if (section == Schedule::kNowhere || captures(move, turn)) continue;
      const Turn before = move.after(turn, section);
      if (!group.keeps_guard && !holds(group.guard, before)) continue;
      const Bit bit = locate(before);
      for (const std::size_t plane : {0, 1})
        __builtin_prefetch(bit.section->scores->row(plane, bit.row) + bit.number / 64);
      all.push_back({before, bit});
    }
  }
  for (auto& [before, bit] : all) {
    const Section& section = *bit.section;
    if (!bit.in(*section.scores, 1) || bit.in(*section.scores, 0) ||
        (section.drawn && bit.in(*section.drawn, 0)))
      continue;
    before.wins = !turn.wins;
    if (before.wins || loses(before, bit, round)) decided.push_back(before);
  }
}

/// False if another thread has recorded the position, or one that is symmetric to it. A symmetric
/// block holds it several times.
bool SingleSteps::record(const Turn& turn, int round) const {
  const BlockSpace::View& view = schedule_.space().view(turn.mover);
  const Section& section = *sections_[turn.section];
  const KeyPermutations::Least least = view.symmetries.least(turn.stones);
  const std::size_t row = section.row(view.table, section.index.find(least.key));
  boost::container::small_vector<std::uint64_t, 8> numbers;
  for (std::uint64_t rest = least.permutations; rest != 0; rest &= rest - 1)
    numbers.push_back(
        schedule_.space().number(view, turn.others, least.key, std::countr_zero(rest)));
  std::ranges::sort(numbers);
  const auto set = [&](std::size_t plane, std::uint64_t number, bool value) {
    const std::atomic_ref word(section.scores->row(plane, row)[number / 64]);
    const Word bit = Word{1} << number % 64;
    const Word before = value ? word.fetch_or(bit, std::memory_order_relaxed)
                              : word.fetch_and(~bit, std::memory_order_relaxed);
    return ((before & bit) != 0) != value;
  };
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (!set(turn.wins ? 1 : 0, numbers[i], !turn.wins) && i == 0) return false;
    for (unsigned digits = schedule_.has_depth() ? round + 1 : 0; digits != 0; digits &= digits - 1)
      set(schedule_.first_length_plane() + std::countr_zero(digits), numbers[i], true);
  }
  return true;
}

SingleSteps::Turns SingleSteps::round(int round, const Turns& news, const Turns& due,
                                      const JobControl& control) const {
  const Turns decided = gather(news.size() + due.size(), [&](std::size_t i, Turns& found) {
    if (i % 256 == 0) control.check();
    if (i < news.size()) return take_back(news[i], round, found);
    Turn turn = due[i - news.size()];
    const Bit bit = locate(turn);
    turn.wins = bit.in(*bit.section->exits, 0);
    if (turn.wins || loses(turn, bit, round)) found.push_back(turn);
  });
  return gather(decided.size(), [&](std::size_t i, Turns& found) {
    if (record(decided[i], round)) found.push_back(decided[i]);
  });
}

}  // namespace posdb::dense
