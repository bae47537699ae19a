#include "solver/dense/option_reader.h"

#include "solver/runtime/vectorised.h"

namespace posdb::dense {
namespace {

constexpr std::size_t kMostPlanes = 34;

/// Adds to `move` what a term needs of the variables. False if the block has no such position.
bool require_colours(const rule_file::Term& needs, const BlockSites& sites, Substitution& move) {
  for (const auto [site, states] : needs) {
    const BlockSites::Content content = sites.contents[site];
    const States possible =
        content < 0 ? just(BlockSites::state_of(content)) : just(kLeft) | just(kRight);
    if ((possible & states) == 0) return false;
    if ((possible & ~states) == 0) continue;
    move.needed |= std::uint64_t{1} << content;
    move.values |= std::uint64_t{states >> kRight & 1} << content;
  }
  return true;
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
                                            std::size_t first) {
  list(section, row, schedule_.moves(section.mover(row)).within);
  best_.clear(2, section.words);
  for (const Option& option : options_) read(option, first, 2, best_);
  return as_stored(section, row, 2);
}

const Tables& OptionReader::after_pass(const Section& section, std::size_t row) {
  options_.clear();
  add(section, section.key(row), {schedule_.space(), section.key(row)},
      {.variables = section.planned.variables}, opponent(section.mover(row)), nullptr);
  options_[0].row += section.index.find(options_[0].key);
  best_.clear(schedule_.first_length_plane(), section.words);
  read(options_[0], 0, schedule_.first_length_plane(), best_);
  return as_stored(section, row, schedule_.first_length_plane());
}

/// It goes over the options once for each step that waits for memory, so that the waits overlap.
void OptionReader::list(const Section& section, std::size_t row,
                        std::span<const Schedule::Move> moves) {
  const BlockSpace& space = schedule_.space();
  const BlockKey key = section.key(row);
  const Side next_mover = opponent(section.mover(row));
  const BlockSites sites(space, key);
  options_.clear();
  std::ranges::fill(known_guards_, Guard::Unknown);
  for (const Schedule::Move& move : moves) {
    if ((key & move.tested) != move.wanted) continue;
    const std::size_t later = section.planned.later[move.change];
    const auto& [route, needs, writes, guard] = *move.rewrite;
    Substitution substitution;
    substitution.variables = sites.variables;
    if (later == Schedule::kNowhere || !require_colours(needs, sites, substitution)) continue;
    if (guard != rule_file::Rewrite::kAlways && !evaluate_guard(guard, sites)) continue;
    BlockSites next = sites;
    BlockKey next_key = key;
    for (const rule_file::Write& write : writes) {
      next.contents[write.site] =
          write.is_carried() ? sites.contents[write.from] : BlockSites::constant(write.to);
      const int kind =
          write.is_carried() ? space.kind_at(key, write.from) : space.kind_of(write.to);
      next_key = (next_key & ~space.field_mask(write.site)) | space.field(write.site, kind);
    }
    add(*sections_[later], next_key, next, substitution, next_mover,
        guard == rule_file::Rewrite::kAlways ? nullptr : guards_[guard]);
  }
  for (Option& option : options_) {
    option.row += option.section->index.find(option.key);
    const Planes& scores = *option.section->scores;
    for (std::size_t plane = 0; scores.is_in_memory() && plane < schedule_.first_length_plane();
         ++plane)
      __builtin_prefetch(scores.row(plane, option.row));
  }
}

/// `sites` says what the later block holds, in terms of the earlier one.
void OptionReader::add(const Section& section, BlockKey key, const BlockSites& sites,
                       Substitution substitution, Side mover, const Word* guard) {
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
  options_.push_back({substitution, &section, least.key, section.row(view.table, 0), guard});
}

/// False if it holds nowhere in the block.
bool OptionReader::evaluate_guard(int guard, const BlockSites& sites) {
  if (known_guards_[guard] == Guard::Unknown) {
    conditions_.begin(sites, /*complements=*/false);
    const Circuit::Wire wire = conditions_.where(schedule_.file().guards[guard]).wire;
    conditions_.write({&wire, 1}, guards_.data() + guard);
    const bool holds = std::any_of(guards_[guard], guards_[guard] + words_for(sites.variables),
                                   [](Word word) { return word != 0; });
    known_guards_[guard] = holds ? Guard::Sometimes : Guard::Never;
  }
  return known_guards_[guard] == Guard::Sometimes;
}

void OptionReader::read(const Option& option, std::size_t first, std::size_t planes,
                        const Tables& sums) {
  std::array<const Word*, kMostPlanes> later;
  const std::size_t words = option.section->words;
  for (std::size_t i = 0; i < planes; ++i)
    later[i] = option.section->scores->read(first + i, option.row * words, words, fetched_[i]);
  kernel_.substitute(option.substitution, {later.data(), planes}, sums.data(), option.guard,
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
