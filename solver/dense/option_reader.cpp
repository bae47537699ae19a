#include "solver/dense/option_reader.h"

#include <boost/container/small_vector.hpp>

#include "solver/runtime/vectorised.h"

namespace posdb::dense {
namespace {

constexpr std::size_t kMostPlanes = 34;
constexpr std::size_t kAhead = 4;  ///< The options whose rows are on their way from memory.

/// The positions in which these variables are all one side's.
Cube all_of_side(std::uint64_t variables, Side side) {
  return {variables, side == Side::Right ? variables : 0};
}

/// Winning beats holding, and that beats losing. Then the shorter win is better, and the longer
/// loss.
void keep_better(const Tables& best, const Tables& option, std::size_t results, std::size_t planes,
                 std::size_t words, Word* better) {
  vectorised([&, better] {
    const Word* const wins = option[0];
    std::fill_n(better, words, 0);
    // From the least digit up, so that the last plane in which they differ decides.
    for (std::size_t i = 0; i < planes; ++i) {
      const bool is_length = i + results < planes;
      const std::size_t plane = is_length ? results + i : planes - 1 - i;
      const Word* const own = option[plane];
      const Word* const other = best[plane];
      POSDB_INDEPENDENT
      for (std::size_t w = 0; w < words; ++w)
        better[w] ^= (own[w] ^ other[w]) & (better[w] ^ own[w] ^ only_if(is_length, wins[w]));
    }
    for (std::size_t plane = 0; plane < planes; ++plane) {
      const Word* const own = option[plane];
      Word* const other = best[plane];
      POSDB_INDEPENDENT
      for (std::size_t w = 0; w < words; ++w) other[w] ^= (own[w] ^ other[w]) & better[w];
    }
  });
}

}  // namespace

OptionReader::OptionReader(const Schedule& schedule, const Sections& sections, const Kernel& kernel,
                           std::size_t planes, std::size_t words, MemoryBudget& budget)
    : schedule_(schedule),
      sections_(sections),
      kernel_(kernel),
      conditions_(schedule.file().graph, kernel),
      known_guards_(schedule.file().guards.size()),
      guards_(known_guards_.size(), words, budget),
      for_captures_(tables_for_captures(schedule), words, budget),
      best_(planes, words, budget),
      option_(schedule.has_depth() ? planes : 0, words, budget),
      fetched_(planes, words, budget),
      spare_(1, planes * words, budget) {}

const Tables& OptionReader::best_exit(const Section& section, std::size_t row, std::size_t planes) {
  list(section, row, schedule_.moves(section.mover(row)).exits);
  best_.clear(planes, section.words);
  for (const Option& option : options_) {
    if (!schedule_.has_depth()) {
      read(option, 0, planes, best_);
      continue;
    }
    option_.clear(planes, section.words);
    read(option, 0, option.section->scores->size(), option_);
    keep_better(best_, option_, schedule_.first_length_plane(), planes, section.words, spare_[0]);
  }
  return as_stored(section, row, planes);
}

const Tables& OptionReader::any_move_within(const Section& section, std::size_t row,
                                            std::size_t first, const Word* wanted) {
  list(section, row, schedule_.moves(section.mover(row)).within, wanted);
  best_.clear(2, section.words);
  for (const Option& option : options_) read(option, first, 2, best_);
  return as_stored(section, row, 2);
}

const Tables& OptionReader::after_pass(const Section& section, std::size_t row) {
  options_.clear();
  const Section& passed = *sections_[section.planned.passed];
  const BlockKey key = section.key(row);
  add({passed, key, {schedule_.space(), key, section.planned.counts}, opponent(section.mover(row))},
      {}, {});
  options_[0].row += passed.index.find(options_[0].key);
  best_.clear(schedule_.first_length_plane(), section.words);
  read(options_[0], 0, schedule_.first_length_plane(), best_);
  return as_stored(section, row, schedule_.first_length_plane());
}

/// It goes over the options once for each step that waits for memory, so that the waits overlap.
void OptionReader::list(const Section& section, std::size_t row,
                        std::span<const Schedule::Move> moves, const Word* wanted) {
  const BlockSpace& space = schedule_.space();
  const BlockKey key = section.key(row);
  const Side next_mover = opponent(section.mover(row));
  const BlockSites sites(space, key, section.planned.counts);
  options_.clear();
  std::ranges::fill(known_guards_, Guard::Unknown);
  victims_.clear();
  closers_.clear();
  for (const Schedule::Move& move : moves) {
    if ((key & move.tested) != move.wanted || !section.planned.allows(move)) continue;
    const auto& [route, needs, writes, guard] = *move.rewrite;
    const bool is_guarded = guard != rule_file::Rewrite::kAlways;
    if (is_guarded && known_guards_[guard] == Guard::Unknown)
      evaluate_guard(guard, sites, wanted, space.view(section.mover(row)).complements);
    const Guard holds = is_guarded ? known_guards_[guard] : Guard::Always;
    const Word* const where = holds == Guard::Sometimes ? guards_[guard] : nullptr;
    const std::optional<Cube> cube =
        holds == Guard::Never ? std::nullopt : Cube{}.where(needs, sites);
    if (!cube || (where != nullptr && !cube->meets(where, section.words))) continue;
    Target target{*sections_[section.planned.later[move.change]], key, sites, next_mover};
    for (const rule_file::Write& write : writes) {
      target.sites.contents[write.site] =
          write.is_carried() ? sites.contents[write.from] : BlockSites::constant(write.to);
      const int kind =
          write.is_carried() ? space.kind_at(key, write.from) : space.kind_of(write.to);
      target.key = (target.key & ~space.field_mask(write.site)) | space.field(write.site, kind);
    }
    move.closers.empty() ? add(target, *cube, {where})
                         : add_closing(move, section, sites, target, *cube, where);
  }
  for (Option& option : options_) option.row += option.section->index.find(option.key);
  for (const Option& option : std::span(options_).first(std::min(options_.size(), kAhead)))
    prefetch(option, 0, schedule_.first_length_plane());
}

/// For a move that may earn a capture: either its captures, or the move where it has none.
void OptionReader::add_closing(const Schedule::Move& move, const Section& section,
                               const BlockSites& sites, const Target& target, Cube cube,
                               const Word* guard) {
  const Cube no_victim =
      all_of_side((std::uint64_t{1} << sites.variables) - 1, opponent(target.mover));
  const auto first = static_cast<std::uint32_t>(closers_.size());
  for (const rule_file::Term& term : move.closers) {
    const std::optional<Cube> closed = cube.where(term, target.sites);
    if (!closed) continue;
    if (move.captures) {
      add_captures(sites, target, *closed, guard);
      continue;
    }
    closers_.push_back(*closed);
    if (section.planned.may_lack[index(target.mover)] && closed->within(no_victim))
      add(target, no_victim, {guard});
  }
  if (!move.captures)
    add(target, cube, {guard, nullptr, first, static_cast<std::uint32_t>(closers_.size())});
}

void OptionReader::add_captures(const BlockSites& sites, Target target, Cube cube,
                                const Word* guard) {
  const BlockSpace& space = schedule_.space();
  if (victims_.empty()) evaluate_victims(sites, opponent(target.mover));
  const BlockKey key = target.key;
  for (int site = 0; site < space.sites(); ++site) {
    const BlockSites::Content content = target.sites.contents[site];
    if (content < 0) continue;
    const std::optional<Cube> taking =
        cube.within(all_of_side(std::uint64_t{1} << content, target.mover));
    if (!taking) continue;
    // The site has no variable in the later block, so nothing reads what `target.sites` has there.
    target.key = key & ~space.field_mask(site);
    add(target, *taking, {guard, victims_[site]});
  }
}

void OptionReader::evaluate_victims(const BlockSites& sites, Side mover) {
  const std::vector<std::vector<rule_file::Term>>& shelters = schedule_.shelters(mover);
  conditions_.begin(sites, /*complements=*/false);
  boost::container::small_vector<BlockSet, 64> spared;
  BlockSet all_spared = conditions_.all();
  for (int site = 0; site < std::ssize(shelters); ++site) {
    spared.push_back(conditions_.some_term(shelters[site]));
    all_spared = all_spared & (spared.back() | ~conditions_.is(site, just(stone(opponent(mover)))));
  }
  boost::container::small_vector<Circuit::Wire, 64> wires;
  for (const BlockSet own : spared) {
    const Circuit::Wire wire = (~own | all_spared).wire;
    victims_.push_back(wire == Circuit::kTrue ? nullptr : for_captures_[wires.size()]);
    if (wire != Circuit::kTrue) wires.push_back(wire);
  }
  if (!wires.empty()) conditions_.write({wires.data(), wires.size()}, for_captures_.data());
}

void OptionReader::add(const Target& target, Cube cube, Guards guards) {
  const auto& [section, key, sites, mover] = target;
  Substitution& substitution = options_.emplace_back().substitution;
  substitution.variables = sites.variables;
  substitution.needed = cube.needed;
  substitution.values = cube.values;
  const BlockSpace& space = schedule_.space();
  const BlockSpace::View& view = space.view(mover);
  const KeyPermutations::Least least = view.symmetries.least(key);
  section.index.prefetch(least.key);
  const std::uint8_t* const preimages = view.symmetries.preimages(least.first());
  const unsigned site_of_bit = 256 / space.field_bits() + 1;  // As a product, to spare a division.
  for (std::uint64_t rest = space.variable_fields(least.key); rest != 0; rest &= rest - 1) {
    const BlockSites::Content content =
        sites.contents[preimages[std::countr_zero(rest) * site_of_bit >> 8]];
    const bool is_known = content >= 0 && (substitution.needed >> content & 1) != 0;
    substitution.sources[substitution.later_variables++] =
        is_known ? BlockSites::constant(kLeft + (substitution.values >> content & 1)) : content;
  }
  Option& option = options_.back();
  option.section = &section;
  option.key = least.key;
  option.row = section.row(view.table, 0);
  option.guards = guards;
}

/// A guard that seldom holds often holds in none of the `wanted` positions, which are as stored.
void OptionReader::evaluate_guard(int guard, const BlockSites& sites, const Word* wanted,
                                  bool complements) {
  conditions_.begin(sites, complements);
  const Circuit::Wire wire = conditions_.where(schedule_.file().guards[guard]).wire;
  known_guards_[guard] = Guard::Always;
  if (wire == Circuit::kTrue) return;
  Word* const table = guards_[guard];
  const std::size_t words = words_for(sites.variables);
  conditions_.write({&wire, 1}, &table);
  if (wanted != nullptr) std::transform(table, table + words, wanted, table, std::bit_and());
  if (complements) kernel_.complement_variables(table, sites.variables);
  known_guards_[guard] = Cube{}.meets(table, words) ? Guard::Sometimes : Guard::Never;
}

const Word* OptionReader::guard_of(const Option& option) {
  const auto [own, victim, first, end] = option.guards;
  if (first == end && (own == nullptr || victim == nullptr)) return own == nullptr ? victim : own;
  const std::size_t words = words_for(option.substitution.variables);
  Word* const all = for_captures_[schedule_.space().sites()];
  own == nullptr ? std::fill_n(all, words, ~Word{0}) : std::copy_n(own, words, all);
  if (victim != nullptr) std::transform(all, all + words, victim, all, std::bit_and());
  for (std::uint32_t i = first; i < end; ++i) closers_[i].remove_from(all, words);
  return all;
}

/// A short row is read before the processor would notice that, and fetch the rest by itself.
void OptionReader::prefetch(const Option& option, std::size_t first, std::size_t planes) {
  constexpr std::size_t kMostWords = 128;
  const Planes& scores = *option.section->scores;
  for (std::size_t plane = first;
       scores.is_in_memory() && plane < std::min(first + planes, scores.size()); ++plane) {
    for (std::size_t w = 0; w < std::min(option.section->words, kMostWords); w += kWordsInLine)
      __builtin_prefetch(scores.row(plane, option.row) + w);
  }
}

void OptionReader::read(const Option& option, std::size_t first, std::size_t planes,
                        const Tables& sums) {
  std::array<const Word*, kMostPlanes> later;
  const std::size_t words = option.section->words;
  if (std::cmp_greater_equal(&options_.back() - &option, kAhead))
    prefetch((&option)[kAhead], first, planes);
  for (std::size_t i = 0; i < planes; ++i)
    later[i] = option.section->scores->read(first + i, option.row * words, words, fetched_[i]);
  kernel_.substitute(option.substitution, {later.data(), planes}, sums.data(), guard_of(option),
                     spare_[0]);
}

const Tables& OptionReader::as_stored(const Section& section, std::size_t row, std::size_t planes) {
  if (schedule_.space().view(section.mover(row)).complements) {
    for (std::size_t plane = 0; plane < planes; ++plane)
      kernel_.complement_variables(best_[plane], section.planned.variables);
  }
  return best_;
}

}  // namespace posdb::dense
