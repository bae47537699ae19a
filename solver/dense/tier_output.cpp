#include "solver/dense/tier_output.h"

#include "solver/runtime/parallel.h"

namespace posdb::dense {
namespace {

using ClassCounts = std::array<std::uint64_t, kOutcomeCount>;

/// `left` and `right` are the planes `wins` and `holds`, with that side to move. An illegal
/// position comes out as one that either side wins.
void count_block(std::array<const Word*, 2> left, std::array<const Word*, 2> right, int variables,
                 std::uint64_t weight, ClassCounts& counts) {
  // at_most[l][r]: the positions in which Left and Right get no more than a loss, a draw or a win.
  std::array<std::array<std::uint64_t, 3>, 3> at_most{};
  const std::size_t words = words_for(variables);
  const std::size_t planes = left[0] == left[1] ? 1 : 2;
  for (std::size_t l = 0; l < planes; ++l) {
    at_most[l][2] = count_bits(left[l], words);
    at_most[2][l] = count_bits(right[l], words);
    for (std::size_t r = 0; r < planes; ++r)
      at_most[l][r] = count_common_bits(left[l], right[r], words);
  }
  at_most[2][2] = std::uint64_t{1} << variables;
  const auto known = [&](int l, int r) {
    return l < 0 || r < 0 ? 0 : at_most[l == 1 ? planes - 1 : l][r == 1 ? planes - 1 : r];
  };
  for (int l = 0; l < 3; ++l) {
    for (int r = 0; r < 3; ++r)
      counts[index(outcome_of(static_cast<Result>(l - 1), static_cast<Result>(r - 1)))] +=
          weight * (known(l, r) - known(l - 1, r) - known(l, r - 1) + known(l - 1, r - 1));
  }
}

}  // namespace

std::size_t orbit_size(const BlockSpace& space, BlockKey key) {
  return space.group().size() /
         std::popcount(space.view(Side::Left).symmetries.least(key).permutations);
}

void count_classes(const Schedule& schedule, const Sections& sections, TierRows& rows,
                   const JobControl& control, Census& census) {
  const Schedule::Tier& tier = rows.tier();
  std::vector counts(thread_count(), std::vector<ClassCounts>(tier.end - tier.begin));
  std::vector<std::vector<Word>> spares(thread_count());
  rows.for_each(0, rows.size(), [&](RowSolver& solver, const TierRows::Row& at) {
    const Section& section = at.section;
    if (section.mover(at.row) != Side::Left || !schedule.shape().covers(section.planned.counts))
      return;
    control.check();
    std::vector<Word>& spare = spares[thread_index()];
    spare.resize(section.scores->is_in_memory() ? 0 : 2 * section.words);
    const auto own = [&](std::size_t plane) {
      return section.scores->read(plane, at.row * section.words, section.words,
                                  spare.empty() ? nullptr : &spare[plane * section.words]);
    };
    const Tables& others = solver.options().after_pass(section, at.row);
    count_block({own(0), own(schedule.holds_plane())}, {others[0], others[schedule.holds_plane()]},
                section.planned.variables, orbit_size(schedule.space(), section.key(at.row)),
                counts[thread_index()][at.section_number - tier.begin]);
  });
  for (std::size_t i = tier.begin; i < tier.end; ++i) {
    if (!schedule.shape().covers(sections[i]->planned.counts)) continue;
    Census::Tier& total = census.tiers[sections[i]->planned.stones];
    for (const std::vector<ClassCounts>& own : counts) {
      for (std::size_t outcome = 0; outcome < kOutcomeCount; ++outcome)
        total[outcome] += own[i - tier.begin][outcome];
    }
    total[index(Outcome::N)] -= sections[i]->illegal;
    total[index(Outcome::Illegal)] += sections[i]->illegal;
  }
}

DenseCut cut_of(const Schedule& schedule, const Schedule::Section& section) {
  return {section.variables, schedule.has_depth(), schedule.shape().results};
}

ChunkContent encode_chunk(const Schedule& schedule, const Section& section, std::size_t chunk) {
  const DenseCut cut = cut_of(schedule, section.planned);
  const std::size_t first = chunk / cut.pieces * cut.blocks_in_run;
  const auto keys = section.index.keys().subspan(
      first, std::min(cut.blocks_in_run, section.index.size() - first));
  const std::size_t words = keys.size() * words_for(cut.variables);
  ChunkPlanes planes(schedule.has_depth() ? section.scores->size() : schedule.first_length_plane());
  std::vector<Word> spare(section.scores->is_in_memory() ? 0 : words);
  for (std::size_t plane = 0; plane < planes.size(); ++plane) {
    for (std::size_t table = 0; table < schedule.space().tables(); ++table) {
      const Word* const own = section.scores->read(
          plane, section.row(table, first) * section.words + chunk % cut.pieces * words, words,
          spare.data());
      planes[plane].insert(planes[plane].end(), own, own + words);
    }
  }
  return encode_dense_chunk(cut, keys, planes);
}

int longest_in(const Schedule& schedule, const Section& section, const ChunkContent& content) {
  if (!schedule.has_depth() || !schedule.shape().covers(section.planned.counts)) return 0;
  const DenseChunk chunk(cut_of(schedule, section.planned), schedule.space().tables(),
                         content.bytes);
  return chunk.longest().length;
}

}  // namespace posdb::dense
