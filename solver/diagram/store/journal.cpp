#include "solver/diagram/store/journal.h"

#include <algorithm>

namespace posdb::diagram {

namespace {

/// A resuming job can be stopped only between segments.
constexpr std::size_t kMostInSegment = 1 << 16;
constexpr std::size_t kMostIds = 1 << 18;  ///< A segment is copied, and a heap's rows can be long.

std::string log_name(std::uint64_t log) { return "log" + std::to_string(log); }

}  // namespace

Journal::Journal(Workspace& workspace, Storage* storage, ContainerWriter* table,
                 const DiagramProgress& earlier)
    : workspace_(workspace),
      storage_(storage),
      table_(table),
      level_log_(earlier.level_log),
      level_checksum_(earlier.level_checksum) {
  if (storage == nullptr) return;
  segments_ = earlier.segments;
  for (const RecordSet* set : storage->sets()) logged_.push_back(set->shape().reserved);
}

void Journal::reject(std::uint64_t log) const {
  Workspace::reject(workspace_.path_of(log_name(log)), "is damaged or missing");
}

void Journal::save(DiagramProgress progress, std::size_t chunks, ByteView level) {
  workspace_.save([&] {
    std::vector<std::size_t> ends;
    for (std::size_t set = 0; set < logged_.size(); ++set) {
      storage_->sets()[set]->seal();
      ends.push_back(storage_->sets()[set]->size());
    }
    std::shared_ptr<File> level_file;
    if (!level.empty()) {
      progress.level_log = workspace_.needs(log_name(1)) ? 2 : 1;
      progress.level_checksum = checksum(level);
      level_file = workspace_.open(log_name(progress.level_log));
      level_file->truncate(0);
      level_file->write(0, level);
    }
    Checkpoint checkpoint;
    if (level_file) checkpoint.files.push_back(log_name(progress.level_log));
    if (chunks > 0) checkpoint.table = table_->written();
    checkpoint.table.index.resize(chunks);
    checkpoint.table.digests.resize(chunks * sizeof(Digest));
    return [this, ends, level_file, progress = std::move(progress),
            checkpoint = std::move(checkpoint)]() mutable {
      if (storage_ != nullptr) append(ends);
      if (level_file) std::exchange(level_file, nullptr)->sync();
      if (!checkpoint.table.index.empty()) table_->file().sync();
      if (!segments_.empty()) checkpoint.files.push_back(log_name(0));
      progress.segments = segments_;
      checkpoint.progress = progress.encode();
      return std::move(checkpoint);
    };
  });
}

void Journal::append(const std::vector<std::size_t>& ends) {
  const std::unique_ptr<File> log = workspace_.open(log_name(0));
  log->truncate(log_bytes_);
  std::array<Bytes, 2> copies;
  for (std::uint32_t number = 0; number < ends.size(); ++number) {
    while (logged_[number] < ends[number]) {
      // All threads may be waiting for a set to grow, so the lock is not held while writing.
      std::unique_lock in_place(storage_->growth());
      const RecordSet& set = *storage_->sets()[number];
      if (set.capacity() < ends[number]) break;  // A memo, which the solve has ended with.
      const std::size_t rows = std::min(
          {ends[number] - logged_[number], kMostInSegment, kMostIds / set.shape().ids + 1});
      const std::uint32_t parts = set.has_long_ids() ? 2 : 1;
      for (std::uint32_t high = 0; high < parts; ++high) {
        const ByteView bytes = set.bytes(logged_[number], rows, high != 0);
        copies[high].assign(bytes.begin(), bytes.end());
      }
      in_place.unlock();
      for (std::uint32_t high = 0; high < parts; ++high) {
        log->write(log_bytes_, copies[high]);
        segments_.push_back({number, high, logged_[number], rows, checksum(copies[high])});
        log_bytes_ += copies[high].size();
      }
      logged_[number] += rows;
    }
  }
  log->sync();
}

void Journal::restore_records(const std::function<bool(std::size_t set)>& wanted) {
  const std::unique_ptr<File> log = workspace_.open(log_name(0));
  const std::vector<RecordSet*>& sets = storage_->sets();
  std::vector<std::uint64_t> offsets;
  for (const auto& [set, high, row, rows, expected] : segments_) {
    if (set >= sets.size() || high > 1 || rows > kMostInSegment ||
        row != logged_[set] - high * rows || row < sets[set]->shape().reserved ||
        row > logged_[set])
      reject(0);
    logged_[set] = row + rows;
    offsets.push_back(log_bytes_);
    log_bytes_ += rows * sets[set]->shape().ids * (high != 0 ? 1 : sizeof(RecordSet::Word));
    if (high != 0) storage_->allow_long_ids();
  }
  if (log_bytes_ > log->size()) reject(0);
  for (std::size_t set = 0; set < sets.size(); ++set) {
    if (wanted(set)) sets[set]->make_blank(logged_[set]);
  }
  for (std::size_t i = 0; i < segments_.size(); ++i) {
    const auto& [set, high, row, rows, expected] = segments_[i];
    if (!wanted(set)) continue;
    storage_->control().check();
    const auto bytes = sets[set]->bytes(row, rows, high != 0);
    if (log->read(offsets[i], bytes) != bytes.size() || checksum(bytes) != expected) reject(0);
  }
}

void Journal::restore_level(std::span<std::uint8_t> into) const {
  require(level_log_ != 0);
  if (workspace_.open(log_name(level_log_))->read(0, into) != into.size() ||
      checksum(into) != level_checksum_)
    reject(level_log_);
}

}  // namespace posdb::diagram
