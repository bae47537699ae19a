#include "solver/dense/checkpoints.h"

#include "formats/table/header.h"
#include "posdb/error.h"

namespace posdb::dense {
namespace {

struct SavedSection {
  std::size_t number;
  int longest_exit;
  int longest;
  std::uint64_t illegal;
  std::uint64_t checksum;
};

/// Calls `visit(planes, how many of them, offset)` for what a section holds, one after another in a
/// file, and sums what that gives. A plane that is ready for the next round is still empty, and is
/// left out.
template <class Visit>
std::uint64_t each_part(const Schedule& schedule, const Section& section, std::uint64_t& offset,
                        Visit visit) {
  std::uint64_t sum = 0;
  for (Planes* const planes : {section.scores.get(), section.exits.get(), section.drawn.get()}) {
    if (planes == nullptr) continue;
    const std::size_t count = std::min(
        planes->size(), schedule.planes_for(std::max(section.longest, section.longest_exit)));
    sum += visit(*planes, count, offset);
    offset += count * planes->plane_bytes();
  }
  return sum;
}

}  // namespace

void Checkpoints::save() {
  workspace_.save([&]() -> Workspace::Snapshot {
    ++saves_;
    const std::shared_ptr<File> file = workspace_.open(file_name());
    const Retrograde::Progress& progress = retrograde_.progress();
    ByteWriter out;
    for (const std::uint64_t number :
         {saves_, progress.tier, static_cast<std::size_t>(progress.phase), progress.done,
          progress.chunks, static_cast<std::size_t>(progress.longest), progress.deepest_chunk})
      out.varint(number);
    write_census(out, progress.census);
    write_sections(out, progress.described);
    std::uint64_t offset = 0;
    for (std::size_t number = 0; number < schedule_.sections().size(); ++number) {
      const Section* const section = retrograde_.sections()[number].get();
      if (section == nullptr) continue;
      out.varint(number);
      out.varint(section->longest_exit);
      out.varint(section->longest);
      out.varint(section->illegal);
      out.varint(each_part(schedule_, *section, offset,
                           [&](const Planes& planes, std::size_t count, std::uint64_t at) {
                             return planes.save(count, *file, at);
                           }));
    }
    Checkpoint checkpoint{.progress = out.take(), .files = {file_name()}};
    if (table_ != nullptr) checkpoint.table = table_->written();
    return [file, table = table_, checkpoint = std::move(checkpoint)] {
      file->sync();
      if (table != nullptr) table->file().sync();
      return checkpoint;
    };
  });
}

void Checkpoints::restore(const Checkpoint& checkpoint) {
  Retrograde::Progress& progress = retrograde_.progress();
  const std::vector<SavedSection> saved = workspace_.read_progress(checkpoint, [&](ByteReader& in) {
    saves_ = in.varint();
    progress.tier = in.varint(schedule_.tiers().size() - 1);
    progress.phase = static_cast<Retrograde::Phase>(
        in.varint(static_cast<std::uint64_t>(Retrograde::Phase::Encoding)));
    progress.done = in.varint(INT32_MAX * std::uint64_t{2});
    progress.chunks = in.varint();
    progress.longest = in.integer();
    progress.deepest_chunk = in.varint(progress.chunks);
    progress.census = read_census(in);
    progress.described = read_sections(in);
    require(progress.census.tiers.size() == schedule_.left_out().size() &&
            (table_ == nullptr || progress.chunks == checkpoint.table.index.size()));
    const Schedule::Tier& tier = schedule_.tiers()[progress.tier];
    std::vector<SavedSection> sections;
    while (!in.at_end())
      sections.push_back(
          {in.varint(tier.end - 1), in.integer(), in.integer(), in.varint(), in.varint()});
    for (std::size_t number = 0; number < tier.begin; ++number) {
      const bool is_needed =
          schedule_.sections()[number].last_tier >=
          progress.tier + (progress.phase == Retrograde::Phase::Starting ? 0 : 1);
      require(!is_needed || std::ranges::count(sections, number, &SavedSection::number) == 1);
    }
    return sections;
  });
  try {
    const std::unique_ptr<File> file = workspace_.open(file_name());
    std::uint64_t offset = 0;
    for (const SavedSection& each : saved) {
      Section& section = retrograde_.open(each.number, each.longest_exit, each.longest);
      section.illegal = each.illegal;
      require(each.checksum == each_part(schedule_, section, offset,
                                         [&](Planes& planes, std::size_t count, std::uint64_t at) {
                                           return planes.load(count, *file, at);
                                         }));
    }
  } catch (const Malformed&) {
    workspace_.reject_file(workspace_.path_of(file_name()));
  }
}

}  // namespace posdb::dense
