#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>
#include <shared_mutex>

#include "formats/io/file_system.h"
#include "posdb/error.h"

namespace posdb {
namespace {

struct Content {
  std::shared_mutex mutex;
  Bytes bytes;
  std::atomic<bool> claimed = false;
};

class MemoryFile final : public File {
 public:
  MemoryFile(std::shared_ptr<Content> content, bool holds_claim)
      : content_(std::move(content)), holds_claim_(holds_claim) {}
  ~MemoryFile() override {
    if (holds_claim_) content_->claimed = false;
  }

  std::uint64_t size() const override {
    const std::shared_lock lock(content_->mutex);
    return content_->bytes.size();
  }

  std::size_t read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    const std::shared_lock lock(content_->mutex);
    const Bytes& bytes = content_->bytes;
    if (offset >= bytes.size()) return 0;
    const std::size_t count = std::min<std::size_t>(into.size(), bytes.size() - offset);
    std::copy_n(&bytes[offset], count, into.begin());
    return count;
  }

  void write(std::uint64_t offset, ByteView bytes) override {
    const std::unique_lock lock(content_->mutex);
    content_->bytes.resize(std::max<std::size_t>(content_->bytes.size(), offset + bytes.size()));
    std::ranges::copy(bytes, content_->bytes.data() + offset);
  }

  void truncate(std::uint64_t size) override {
    const std::unique_lock lock(content_->mutex);
    content_->bytes.resize(size);
  }

  void sync() override {}

 private:
  std::shared_ptr<Content> content_;
  bool holds_claim_;
};

class MemoryFileSystem final : public FileSystem {
 public:
  explicit MemoryFileSystem(std::uint64_t room) : room_(room) {}

  std::unique_ptr<File> open(const std::string& path) override {
    const std::scoped_lock lock(mutex_);
    return std::make_unique<MemoryFile>(content(path), false);
  }

  std::unique_ptr<File> claim(const std::string& path) override {
    const std::scoped_lock lock(mutex_);
    auto& content = files_[path];
    if (!content) content = std::make_shared<Content>();
    if (content->claimed.exchange(true)) return nullptr;
    return std::make_unique<MemoryFile>(content, true);
  }

  bool exists(const std::string& path) override {
    const std::scoped_lock lock(mutex_);
    return files_.contains(path);
  }

  void rename(const std::string& from, const std::string& to) override {
    const std::scoped_lock lock(mutex_);
    files_[to] = content(from);
    files_.erase(from);
  }

  void make_folder(const std::string& /*path*/) override {}

  void remove(const std::string& path) noexcept override {
    const std::scoped_lock lock(mutex_);
    files_.erase(path);
  }

  std::vector<std::string> list(const std::string& folder) override {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> names;
    for (const auto& file : files_) {
      const std::filesystem::path name = std::filesystem::path(file.first).filename();
      if (folder / name == file.first) names.push_back(name);
    }
    return names;
  }

  std::uint64_t room(const std::string& /*path*/) override { return room_; }

 private:
  std::shared_ptr<Content> content(const std::string& path) const {
    const auto found = files_.find(path);
    if (found == files_.end()) throw FileError(fmt::format("{}: no such file", path));
    return found->second;
  }

  std::uint64_t room_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Content>> files_;
};

}  // namespace

std::unique_ptr<FileSystem> make_memory_file_system(std::uint64_t room) {
  return std::make_unique<MemoryFileSystem>(room);
}

}  // namespace posdb
