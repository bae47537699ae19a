#include "solver/dense/retrograde.h"

#include <atomic>
#include <cmath>

#include "solver/dense/rounds.h"
#include "solver/dense/tier_output.h"
#include "solver/runtime/parallel.h"

namespace posdb::dense {

Retrograde::Retrograde(const Schedule& schedule, Host host, const Kernel& kernel)
    : schedule_(schedule),
      host_(std::move(host)),
      kernel_(kernel),
      sections_(schedule.sections().size()) {
  for (const Count& illegal : schedule.left_out())
    progress_.census.tiers.emplace_back()[index(Outcome::Illegal)] = illegal;
  for (const Schedule::Tier& each : schedule.tiers())
    work_before_.push_back(work_before_.back() + schedule.work(each));
}

void Retrograde::run() {
  while (progress_.tier < schedule_.tiers().size()) {
    open_tier();
    make_room(TierRows::solver_bytes(schedule_, tier(), most_planes(), thread_count()));
    TierRows rows(schedule_, tier(), sections_, kernel_, most_planes(), host_.budget);
    if (progress_.phase == Phase::Starting) start_rows(rows);
    if (progress_.phase == Phase::Rounds) {
      if (tier().has_moves_within) take_rounds(rows);
      count_classes(schedule_, sections_, rows, host_.control, progress_.census);
      progress_.phase = Phase::Encoding;
      progress_.done = 0;
    }
    encode();
  }
}

std::size_t Retrograde::most_planes() const {
  std::size_t planes = 0;
  for (const auto& section : sections_)
    planes = std::max(planes, section ? section->scores->size() : 0);
  return planes;
}

void Retrograde::open_tier() {
  for (std::size_t i = tier().begin; i < tier().end; ++i) {
    int longest_exit = 0;
    for (const std::size_t later : schedule_.sections()[i].later) {
      if (!sections_[i] && later < tier().begin)
        longest_exit = std::max(longest_exit, sections_[later]->longest);
    }
    if (!sections_[i]) open(i, longest_exit, tier().has_moves_within ? 1 : longest_exit + 1);
  }
}

/// The scores go to a file if they do not fit, unless rounds are to change them.
Section& Retrograde::open(std::size_t number, int longest_exit, int longest) {
  make_room(static_cast<std::size_t>(2 * schedule_.sections()[number].blocks) *
            BlockIndex::kBytesPerBlock);
  auto section = std::make_unique<Section>(schedule_, number, host_.budget, host_.control);
  section->longest_exit = longest_exit;
  section->longest = longest;
  const std::size_t planes = schedule_.planes_for(std::max(longest, longest_exit));
  const std::size_t plane_bytes =
      MemoryBudget::mapped_size(section->rows * section->words * sizeof(Word));
  const auto in_memory = [&](std::size_t count) {
    make_room(count * plane_bytes);
    return std::make_unique<Planes>(count, section->rows, section->words, host_.budget);
  };
  if (number >= tier().begin && tier().has_moves_within && progress_.phase != Phase::Encoding) {
    section->scores = in_memory(planes);
    section->exits = in_memory(schedule_.exit_planes_for(longest_exit));
    if (schedule_.has_drawn_endings()) section->drawn = in_memory(1);
  } else {
    const bool fits =
        planes * plane_bytes + TierRows::solver_bytes(schedule_, tier(), planes, thread_count()) <=
        host_.budget.room();
    section->scores = std::make_unique<Planes>(planes, section->rows, section->words, host_.budget,
                                               fits ? nullptr : host_.spill_file());
  }
  sections_[number] = std::move(section);
  return *sections_[number];
}

void Retrograde::start_rows(TierRows& rows) {
  while (progress_.done < rows.size()) {
    const std::size_t end = rows.end_of_batch(progress_.done);
    std::atomic<std::uint64_t> illegal = 0;
    std::atomic<Section*> section = nullptr;  // A batch is within one.
    rows.for_each(progress_.done, end, [&](RowSolver& solver, const TierRows::Row& at) {
      host_.control.check();
      const std::uint64_t own = solver.start(at.section, at.row);
      if (own == 0 || at.section.mover(at.row) != Side::Left) return;
      illegal += own * orbit_size(schedule_.space(), at.section.key(at.row));
      section = &at.section;
    });
    if (section != nullptr) section.load()->illegal += illegal;
    progress_.done = end;
    report((tier().has_moves_within ? 0.15 : 0.8) * static_cast<double>(end) /
           static_cast<double>(rows.size()));
    host_.pause();
  }
  progress_.phase = Phase::Rounds;
  // A side that is stuck loses by the rule of any round, if it does not matter when.
  progress_.done = schedule_.has_depth() || schedule_.file().stuck != Result::Loss ? 0 : 1;
  close_sections(/*keeps_own=*/true);
}

void Retrograde::take_rounds(TierRows& rows) {
  const auto own = std::span(sections_).subspan(tier().begin, tier().end - tier().begin);
  make_room(static_cast<std::size_t>(
      Rounds::bytes_for(schedule_, static_cast<double>(rows.size()),
                        static_cast<double>(rows.words_before(rows.size())), thread_count())));
  Rounds rounds(schedule_, sections_, rows, host_.budget, host_.control, host_.pause);
  for (bool goes_on = true; goes_on;) {
    const int round = static_cast<int>(progress_.done);
    for (const auto& section : own) {
      if (section->scores->size() >= schedule_.planes_for(round + 1)) continue;
      make_room(MemoryBudget::mapped_size(section->scores->plane_bytes()));
      section->scores->add_plane();
    }
    const bool has_decided = rounds.take(round);
    goes_on = has_decided || round == 0;
    for (const auto& section : own) {
      if (has_decided) section->longest = round + 1;
      goes_on |= schedule_.has_depth() && round < section->longest_exit;
    }
    ++progress_.done;
    report(0.9 - 0.75 * std::pow(schedule_.has_depth() ? 0.9 : 0.7, round));
    host_.pause();
  }
}

void Retrograde::encode() {
  std::vector<std::pair<const Section*, std::size_t>> chunks;
  std::vector<DenseShape::Section> described;
  for (std::size_t i = tier().begin; i < tier().end; ++i) {
    Section& section = *sections_[i];
    section.exits = nullptr;
    section.drawn = nullptr;
    const DenseCut cut = cut_of(schedule_, section.planned);
    for (std::size_t chunk = 0; chunk < cut.chunks(section.index.size()); ++chunk)
      chunks.emplace_back(&section, chunk);
    described.push_back({section.planned.counts});
    for (std::size_t block = 0; block < section.index.size(); block += cut.blocks_in_run)
      described.back().first_keys.push_back(section.index.keys()[block]);
  }
  while (progress_.done < chunks.size()) {
    const std::size_t first = progress_.done;
    const std::size_t in_table = progress_.chunks;
    parallel_in_order(
        std::min<std::size_t>(chunks.size() - first, 256 * thread_count()), [&](std::size_t i) {
          host_.control.check();
          const auto [section, chunk] = chunks[first + i];
          ChunkContent content = encode_chunk(schedule_, *section, chunk);
          const int longest = longest_in(schedule_, *section, content);
          return [this, longest, last_step = host_.take(in_table + i, std::move(content))] {
            last_step();
            if (longest > progress_.longest) progress_.deepest_chunk = progress_.chunks;
            progress_.longest = std::max(progress_.longest, longest);
            ++progress_.done;
            ++progress_.chunks;
          };
        });
    const double before = tier().has_moves_within ? 0.9 : 0.8;
    report(before +
           (1 - before) * static_cast<double>(progress_.done) / static_cast<double>(chunks.size()));
    host_.pause();
  }
  close_sections(/*keeps_own=*/false);
  progress_.described.insert(progress_.described.end(), described.begin(), described.end());
  ++progress_.tier;
  progress_.phase = Phase::Starting;
  progress_.done = 0;
}

/// Those that no later tier reads.
void Retrograde::close_sections(bool keeps_own) {
  for (std::size_t i = 0; i < (keeps_own ? tier().begin : tier().end); ++i) {
    if (schedule_.sections()[i].last_tier <= progress_.tier) sections_[i] = nullptr;
  }
}

/// Moves the scores that will not change again to files, the largest first, as far as that helps.
void Retrograde::make_room(std::size_t bytes) {
  while (host_.budget.room() < bytes) {
    Planes* largest = nullptr;
    for (const auto& section : sections_) {
      if (!section || section->exits || !section->scores->is_in_memory()) continue;
      if (largest == nullptr || section->scores->bytes() > largest->bytes())
        largest = section->scores.get();
    }
    if (largest == nullptr) return;
    largest->spill(host_.spill_file());
  }
}

void Retrograde::report(double share_of_tier) const {
  host_.control.report(
      std::lerp(work_before_[progress_.tier], work_before_[progress_.tier + 1], share_of_tier) /
      work_before_.back());
}

}  // namespace posdb::dense
