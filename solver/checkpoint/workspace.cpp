#include "solver/checkpoint/workspace.h"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <bit>
#include <boost/scope_exit.hpp>
#include <filesystem>
#include <utility>

#include "formats/io/staged_file.h"
#include "posdb/error.h"

namespace posdb {

namespace {

/// Tells apart tables of one name in different folders. It stays the same if both folders move
/// together.
std::string tag_of(const std::string& table, const std::string& folder) {
  using std::filesystem::absolute;
  std::error_code ignored;
  const std::string way = relative(absolute(table).parent_path(), absolute(folder), ignored);
  return fmt::format(".{:016x}", checksum(Bytes(way.begin(), way.end())));
}

}  // namespace

Workspace::Workspace(FileSystem& files, const std::string& table, Options options, Bytes job)
    : files_(files), options_(std::move(options)), job_(std::move(job)) {
  const bool shared = !options_.folder.empty();
  options_.folder = options_.folder_for(table);
  prefix_ = std::filesystem::path(options_.folder) / std::filesystem::path(table).filename();
  if (shared) {
    const std::string tagged = prefix_ + tag_of(table, options_.folder);
    const std::string untagged = prefix_ + ".checkpoint";
    const bool is_there = files_.exists(untagged);
    if (!is_there || files_.exists(tagged + ".checkpoint") || !could_resume(untagged, table)) {
      if (is_there) stray_checkpoint_ = untagged;
      prefix_ = tagged;
    }
    lock_ = open(prefix_ + ".lock");
  }
  checkpoint_path_ = prefix_ + ".checkpoint";
  has_checkpoint_ = files_.exists(checkpoint_path_);
  if (has_checkpoint_) needed_spills_ = ~Tiers{0};  // Until it is read.
}

Workspace::~Workspace() {
  settle();
  tidy();
  // The folder goes only if it is ours, and empty. The slash spares a link to one.
  files_.remove(lock_ ? prefix_ + ".lock" : options_.folder + "/");
}

void Workspace::tidy() {
  files_.remove(checkpoint_path_ + ".partial");
  remove_spills(has_checkpoint_ ? ~needed_spills_ : ~Tiers{0});
  for (std::uint64_t which = 0; which < kLogs && !has_checkpoint_; ++which)
    files_.remove(log_path(which));
}

Workspace::Tiers Workspace::saved_tiers(const Checkpoint& checkpoint) {
  Tiers tiers = 0;
  for (const auto& tier : checkpoint.frontier.saved_tiers) tiers |= Tiers{1} << tier.stones;
  return tiers;
}

void Workspace::remove_spills(Tiers tiers) {
  for (; tiers != 0; tiers &= tiers - 1) files_.remove(spill_path(std::countr_zero(tiers)));
}

void Workspace::release_spill(int stones) { remove_spills(Tiers{1} << stones & ~needed_spills_); }

void Workspace::settle() const {
  if (saving_.valid()) saving_.wait();
}

std::unique_ptr<File> Workspace::open(const std::string& path) {
  files_.make_folder(options_.folder);
  std::unique_ptr<File> file = files_.claim(path);
  if (!file)
    throw FileError(
        fmt::format("{}: another job is using it; give each job its own `work_dir`", path));
  return file;
}

void Workspace::distrust(const std::string& path, std::string_view why) {
  throw DamagedFile(
      fmt::format("{}: {}; give `restart` to discard the checkpoint and start again", path, why));
}

Checkpoint Workspace::read(const std::string& path) const {
  constexpr std::uint64_t kLargest = std::uint64_t{1} << 30;
  const std::unique_ptr<File> file = files_.open(path);
  require(file->size() <= kLargest);
  return decode_checkpoint(read_whole(*file));
}

bool Workspace::could_resume(const std::string& path, const std::string& table) const {
  try {
    const Checkpoint checkpoint = read(path);
    const std::string partial = table + ".partial";
    return checkpoint.job == job_ && (checkpoint.table.index.empty() ||
                                      (files_.exists(partial) && files_.open(partial)->size() > 0));
  } catch (const Malformed&) {
    return false;
  }
}

std::optional<Checkpoint> Workspace::load() {
  if (!has_checkpoint_) return std::nullopt;
  try {
    Checkpoint checkpoint = read(checkpoint_path_);
    if (checkpoint.job != job_)
      distrust(checkpoint_path_, "is the checkpoint of another game, or of other options");
    needs_table_ = !checkpoint.table.index.empty();
    level_log_ = checkpoint.diagram.level_log;
    needed_spills_ = saved_tiers(checkpoint);
    tidy();
    return checkpoint;
  } catch (const Malformed&) {
    distrust(checkpoint_path_, "is damaged, or is no checkpoint of this version of posdb");
  }
}

bool Workspace::due() const {
  constexpr double kRunsPerSave = 20;
  if (!options_.interval || is_saving_) return false;
  const double wait =
      *options_.interval == 0 ? 0 : std::max(*options_.interval, kRunsPerSave * last_cost_);
  return std::chrono::duration<double>(Clock::now() - last_saved_.load()).count() >= wait;
}

void Workspace::save(const std::function<Snapshot()>& gather) {
  if (!options_.interval) return;
  wait();
  last_saved_ = Clock::now();
  Snapshot snapshot = gather();
  is_saving_ = true;
  saving_ = std::async(std::launch::async | std::launch::deferred,
                       [this, snapshot = std::move(snapshot)] {
                         BOOST_SCOPE_EXIT_ALL(&) { is_saving_ = false; };
                         commit(snapshot);
                       });
  // Where memory is short, there may be none for a thread.
  const bool is_deferred = saving_.wait_for(Clock::duration()) == std::future_status::deferred;
  if (*options_.interval == 0 || is_deferred) wait();
}

void Workspace::commit(const Snapshot& snapshot) {
  Checkpoint checkpoint = snapshot();
  checkpoint.job = job_;
  needs_table_ |= !checkpoint.table.index.empty();
  const std::uint64_t level_log = checkpoint.diagram.level_log;
  const bool has_records = !checkpoint.diagram.segments.empty() || !checkpoint.results.empty();
  const Tiers spills = saved_tiers(checkpoint);
  files_.make_folder(options_.folder);
  // From here on, it may be on the disk.
  needed_spills_ |= spills;
  const bool had_one = std::exchange(has_checkpoint_, true);
  try {
    write_file(files_, checkpoint_path_, encode(std::move(checkpoint)));
  } catch (const FileError&) {
    has_checkpoint_ = had_one || files_.exists(checkpoint_path_);
    throw;
  }
  level_log_ = level_log;
  remove_spills(needed_spills_.exchange(spills) & ~spills);
  for (std::uint64_t which = 0; which < kLogs; ++which) {
    if (which == 0 ? !has_records : which != level_log) files_.remove(log_path(which));
  }
  malloc_trim(0);  // Or each thread that had a copy of the checkpoint would keep the memory.
  last_cost_ = std::chrono::duration<double>(Clock::now() - last_saved_.load()).count();
}

void Workspace::wait() {
  if (saving_.valid()) saving_.get();
}

void Workspace::discard() {
  wait();
  files_.remove(checkpoint_path_);
  has_checkpoint_ = false;
  needed_spills_ = 0;
  tidy();
}

}  // namespace posdb
