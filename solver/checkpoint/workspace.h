#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <string>

#include "formats/io/file_system.h"
#include "solver/checkpoint/checkpoint.h"

namespace posdb {

/// A job's files other than its table: its checkpoint, its logs, and what it spills. They are in
/// one folder, and named after the table. Only `due` and `spill` are thread-safe.
class Workspace {
 public:
  struct Options {
    std::string folder;  ///< By default, TABLE.work.
    /// The least seconds between checkpoints; with none, there are no checkpoints.
    std::optional<double> interval = 1;

    std::string folder_for(const std::string& table) const {
      return folder.empty() ? table + ".work" : folder;
    }
  };

  /// Makes durable all that a checkpoint refers to, and returns the checkpoint.
  using Snapshot = std::function<Checkpoint()>;

  /// The caller holds the lock on the table. `job` is what a checkpoint must match.
  Workspace(FileSystem& files, const std::string& table, Options options, Bytes job);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  /// Removes all but a checkpoint and the files that it needs.
  ~Workspace();

  const std::string& checkpoint_path() const { return checkpoint_path_; }
  /// Releases up to 0.1 named a shared folder's files after the table's name alone. This is such a
  /// checkpoint that is not this job's, if there is one.
  const std::string& stray_checkpoint() const { return stray_checkpoint_; }
  bool has_checkpoint() const {
    settle();
    return has_checkpoint_;
  }

  /// Whether the checkpoint may count on chunks of the partial table.
  bool needs_table() const { return has_checkpoint() && needs_table_; }
  /// Throws DamagedFile if it is damaged, or another job's.
  std::optional<Checkpoint> load();

  /// Whether a checkpoint now would keep their cost under a twentieth of the time, and the last was
  /// at least an interval ago.
  bool due() const;

  /// Calls `gather`, and leaves its snapshot to another thread. Throws if the last save
  /// failed.
  void save(const std::function<Snapshot()>& gather);

  /// Returns once the last save is on the disk, or throws.
  void wait();
  /// Returns once it is there or has failed.
  void settle() const;

  /// Removes the checkpoint, once it is of no more use.
  void discard();

  std::unique_ptr<File> log(std::uint64_t which) { return open(log_path(which)); }
  /// Of logs 1 and 2, one that the last checkpoint does not need.
  std::uint64_t spare_log() const { return level_log_ == 1 ? 2 : 1; }
  std::string log_path(std::uint64_t which) const {
    return prefix_ + ".log" + std::to_string(which);
  }

  /// Each tier has its own.
  std::unique_ptr<File> spill(int stones) { return open(spill_path(stones)); }
  std::string spill_path(int stones) const { return prefix_ + ".spill" + std::to_string(stones); }
  /// Removes it now, or else as soon as no checkpoint needs it.
  void release_spill(int stones);

  /// Throws the DamagedFile that names a file of the checkpoint.
  [[noreturn]] static void distrust(const std::string& path, std::string_view why);
  [[noreturn]] void distrust_part(const std::string& path) const {
    distrust(path, "is missing or damaged, and " + checkpoint_path_ + " needs it");
  }

 private:
  static constexpr std::uint64_t kLogs = 3;
  using Tiers = std::uint32_t;  ///< A bit for each number of stones.
  using Clock = std::chrono::steady_clock;

  static Tiers saved_tiers(const Checkpoint& checkpoint);
  std::unique_ptr<File> open(const std::string& path);
  /// Throws Malformed.
  Checkpoint read(const std::string& path) const;
  bool could_resume(const std::string& path, const std::string& table) const;
  void tidy();
  void commit(const Snapshot& snapshot);
  void remove_spills(Tiers tiers);

  FileSystem& files_;
  Options options_;
  Bytes job_;
  std::string prefix_;
  std::string checkpoint_path_;
  std::string stray_checkpoint_;
  std::unique_ptr<File> lock_;
  bool has_checkpoint_ = false;
  bool needs_table_ = false;
  std::uint64_t level_log_ = 0;
  std::atomic<Tiers> needed_spills_ = 0;
  std::atomic<Clock::time_point> last_saved_ = Clock::now();
  std::atomic<double> last_cost_ = 0;
  std::atomic<bool> is_saving_ = false;
  std::future<void> saving_;
};

}  // namespace posdb
