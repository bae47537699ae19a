#include "solver/checkpoint/workspace.h"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <boost/scope_exit.hpp>
#include <cassert>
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

bool is_work_file(std::string_view name) {
  const std::size_t number = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  return number > 0 && number < name.size() &&
         name.find_first_not_of("0123456789", number) == std::string_view::npos;
}

}  // namespace

Workspace::Workspace(FileSystem& files, const std::string& table, Options options, Bytes job)
    : files_(files), options_(std::move(options)), job_(std::move(job)) {
  const bool shared = !options_.folder.empty();
  options_.folder = options_.folder_for(table);
  prefix_ = std::filesystem::path(options_.folder) / std::filesystem::path(table).filename();
  if (shared) {
    prefix_ += tag_of(table, options_.folder);
    lock_ = claim(prefix_ + ".lock");
  }
  checkpoint_path_ = prefix_ + ".checkpoint";
  has_checkpoint_ = files_.exists(checkpoint_path_);
  is_unread_ = has_checkpoint_;
}

Workspace::~Workspace() {
  settle();
  tidy();
  // The folder goes only if it is ours, and empty. With the slash, a link to it stays.
  files_.remove(lock_ ? prefix_ + ".lock" : options_.folder + "/");
}

void Workspace::tidy() {
  files_.remove(checkpoint_path_ + ".partial");
  const std::string stem = std::filesystem::path(path_of("")).filename();
  for (const std::string& file : files_.list(options_.folder)) {
    if (file.starts_with(stem) && is_work_file(file.substr(stem.size())))
      release(file.substr(stem.size()));
  }
}

bool Workspace::needs(const std::string& name) const {
  const std::scoped_lock lock(needed_mutex_);
  return is_unread_ || needed_.contains(name);
}

void Workspace::release(const std::string& name) {
  if (!needs(name)) files_.remove(path_of(name));
}

void Workspace::settle() const {
  if (saving_.valid()) saving_.wait();
}

std::unique_ptr<File> Workspace::open(const std::string& name) {
  assert(is_work_file(name));
  return claim(path_of(name));
}

std::unique_ptr<File> Workspace::temporary_file() {
  const std::string name = "temporary" + std::to_string(temporary_files_++);
  std::unique_ptr<File> file = open(name);
  files_.remove(path_of(name));
  file->truncate(0);  // A job that was killed may have left it.
  return file;
}

std::unique_ptr<File> Workspace::claim(const std::string& path) {
  files_.make_folder(options_.folder);
  std::unique_ptr<File> file = files_.claim(path);
  if (!file)
    throw FileError(
        fmt::format("{}: another job is using it; give each job its own `work_dir`", path));
  return file;
}

void Workspace::reject(const std::string& path, std::string_view why) {
  throw DamagedFile(
      fmt::format("{}: {}; give `restart` to discard the checkpoint and start again", path, why));
}

std::optional<Checkpoint> Workspace::load() {
  if (!has_checkpoint_) return std::nullopt;
  try {
    constexpr std::uint64_t kLargest = std::uint64_t{1} << 30;
    const std::unique_ptr<File> file = files_.open(checkpoint_path_);
    require(file->size() <= kLargest);
    Checkpoint checkpoint = decode_checkpoint(read_whole(*file));
    require(std::ranges::all_of(checkpoint.files, is_work_file));
    if (checkpoint.job != job_)
      reject(checkpoint_path_, "is the checkpoint of another game, or of other options");
    needs_table_ = !checkpoint.table.index.empty();
    needed_ = {checkpoint.files.begin(), checkpoint.files.end()};
    is_unread_ = false;
    tidy();
    return checkpoint;
  } catch (const Malformed&) {
    reject(checkpoint_path_, "is damaged");
  } catch (const OtherRelease&) {
    reject(checkpoint_path_,
           "is the checkpoint of another release of posdb, and only that release can resume it");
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
  files_.make_folder(options_.folder);
  // From here on, it may be on the disk.
  std::unique_lock lock(needed_mutex_);
  needed_.insert(checkpoint.files.begin(), checkpoint.files.end());
  lock.unlock();
  const bool had_one = std::exchange(has_checkpoint_, true);
  try {
    write_file(files_, checkpoint_path_, encode(checkpoint));
  } catch (const FileError&) {
    has_checkpoint_ = had_one || files_.exists(checkpoint_path_);
    throw;
  }
  lock.lock();
  const std::set<std::string> needed_before =
      std::exchange(needed_, {checkpoint.files.begin(), checkpoint.files.end()});
  is_unread_ = false;
  lock.unlock();
  for (const std::string& name : needed_before) release(name);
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
  is_unread_ = false;
  needed_.clear();
  tidy();
}

}  // namespace posdb
