#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "formats/io/file_system.h"
#include "solver/checkpoint/checkpoint.h"

namespace posdb {

/// A job's files other than its table: its checkpoint, and its work files. They are in one folder,
/// and named after the table:
///
///     hex.posdb.work/hex.posdb.checkpoint
///     hex.posdb.work/hex.posdb.log0
///
/// A work file's name is small letters and then a number, as "log0" is. The file stays for as long
/// as the last checkpoint names it. Only `due`, `open` and `temporary_file` are thread-safe.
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
  bool has_checkpoint() const {
    settle();
    return has_checkpoint_;
  }

  /// Whether the checkpoint may count on chunks of the partial table.
  bool needs_table() const { return has_checkpoint() && needs_table_; }
  /// Throws DamagedFile if it is damaged, or another job's.
  std::optional<Checkpoint> load();

  /// What `read` makes of a checkpoint's progress. Throws DamagedFile if that throws Malformed, or
  /// leaves bytes unread.
  template <class Read>
  auto read_progress(const Checkpoint& checkpoint, Read read) const {
    try {
      ByteReader in(checkpoint.progress);
      auto progress = read(in);
      require(in.at_end());
      return progress;
    } catch (const Malformed&) {
      reject(checkpoint_path_, "is damaged");
    }
  }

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

  /// Opens a work file to read and write, and makes it if need be.
  std::unique_ptr<File> open(const std::string& name);
  std::string path_of(const std::string& name) const { return prefix_ + "." + name; }
  /// Whether a checkpoint that may be on the disk names a work file, which must then stay whole.
  bool needs(const std::string& name) const;
  /// Removes a work file now, or else as soon as no checkpoint needs it.
  void release(const std::string& name);

  /// A new file in the folder, which has no name and goes when it is closed.
  std::unique_ptr<File> temporary_file();

  /// Throws the DamagedFile that names a file of the checkpoint.
  [[noreturn]] static void reject(const std::string& path, std::string_view why);
  [[noreturn]] void reject_file(const std::string& path) const {
    reject(path, "is missing or damaged, and " + checkpoint_path_ + " needs it");
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::unique_ptr<File> claim(const std::string& path);
  void tidy();
  void commit(const Snapshot& snapshot);

  FileSystem& files_;
  Options options_;
  Bytes job_;
  std::string prefix_;
  std::string checkpoint_path_;
  std::unique_ptr<File> lock_;
  bool has_checkpoint_ = false;
  bool is_unread_ = false;  ///< Whether there is a checkpoint whose needs are not known.
  bool needs_table_ = false;
  mutable std::mutex needed_mutex_;
  std::set<std::string> needed_;
  std::atomic<std::uint64_t> temporary_files_ = 0;
  std::atomic<Clock::time_point> last_saved_ = Clock::now();
  std::atomic<double> last_cost_ = 0;
  std::atomic<bool> is_saving_ = false;
  std::future<void> saving_;
};

}  // namespace posdb
