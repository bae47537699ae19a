#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "formats/io/file_system.h"

namespace posdb {

/// Files in memory that can fail at any step, and lose what was not synced.
class FaultyFileSystem final : public FileSystem {
 public:
  /// Called before each read, write, truncate, sync, rename and so on. It may throw.
  std::function<void(std::string_view action, const std::string& path)> before =
      [](auto /*action*/, const auto& /*path*/) {};

  /// What a machine would find if the power failed now. Each file has what it had at its last sync.
  std::unique_ptr<FaultyFileSystem> after_power_cut();
  /// What it would find if the process were killed.
  std::unique_ptr<FaultyFileSystem> after_kill();
  std::vector<std::string> paths() const;

  std::unique_ptr<File> open(const std::string& path) override;
  std::unique_ptr<File> claim(const std::string& path) override;
  bool exists(const std::string& path) override;
  void rename(const std::string& from, const std::string& to) override;
  void make_folder(const std::string& path) override { step("mkdir", path); }
  void remove(const std::string& path) noexcept override;
  std::vector<std::string> list(const std::string& folder) override { return files_->list(folder); }
  std::uint64_t room(const std::string& path) override { return files_->room(path); }

 private:
  class FaultyFile;

  void step(std::string_view action, const std::string& path);

  std::recursive_mutex mutex_;
  std::unique_ptr<FileSystem> files_ = make_memory_file_system();
  std::map<std::string, Bytes> synced_;
};

}  // namespace posdb
