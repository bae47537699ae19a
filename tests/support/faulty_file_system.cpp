#include "tests/support/faulty_file_system.h"

namespace posdb {

class FaultyFileSystem::FaultyFile final : public File {
 public:
  FaultyFile(FaultyFileSystem& owner, std::string path, std::unique_ptr<File> file)
      : owner_(owner), path_(std::move(path)), file_(std::move(file)) {}

  std::uint64_t size() const override { return file_->size(); }

  std::size_t read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    owner_.step("read", path_);
    return file_->read(offset, into);
  }

  /// A write that fails has done half its work.
  void write(std::uint64_t offset, ByteView bytes) override {
    file_->write(offset, bytes.first(bytes.size() / 2));
    owner_.step("write", path_);
    file_->write(offset, bytes);
  }

  void truncate(std::uint64_t size) override {
    owner_.step("truncate", path_);
    file_->truncate(size);
  }

  void sync() override {
    const std::scoped_lock lock(owner_.mutex_);
    owner_.step("sync", path_);
    owner_.synced_[path_] = read_whole(*file_);
  }

 private:
  FaultyFileSystem& owner_;
  std::string path_;
  std::unique_ptr<File> file_;
};

void FaultyFileSystem::step(std::string_view action, const std::string& path) {
  const std::scoped_lock lock(mutex_);
  before(action, path);
}

std::unique_ptr<FaultyFileSystem> FaultyFileSystem::after_power_cut() {
  auto found = std::make_unique<FaultyFileSystem>();
  for (const auto& [path, bytes] : synced_) found->claim(path)->write(0, bytes);
  return found;
}

std::unique_ptr<FaultyFileSystem> FaultyFileSystem::after_kill() {
  auto found = std::make_unique<FaultyFileSystem>();
  for (const std::string& path : paths())
    found->claim(path)->write(0, read_whole(*files_->open(path)));
  return found;
}

std::vector<std::string> FaultyFileSystem::paths() const {
  std::vector<std::string> all;
  all.reserve(synced_.size());
  for (const auto& file : synced_) all.push_back(file.first);
  return all;
}

std::unique_ptr<File> FaultyFileSystem::open(const std::string& path) {
  step("open", path);
  return std::make_unique<FaultyFile>(*this, path, files_->open(path));
}

std::unique_ptr<File> FaultyFileSystem::claim(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  step("create", path);
  std::unique_ptr<File> file = files_->claim(path);
  synced_.try_emplace(path);
  return file ? std::make_unique<FaultyFile>(*this, path, std::move(file)) : nullptr;
}

bool FaultyFileSystem::exists(const std::string& path) { return files_->exists(path); }

void FaultyFileSystem::rename(const std::string& from, const std::string& to) {
  const std::scoped_lock lock(mutex_);
  step("rename", to);
  files_->rename(from, to);
  synced_[to] = std::move(synced_.extract(from).mapped());
}

void FaultyFileSystem::remove(const std::string& path) noexcept {
  const std::scoped_lock lock(mutex_);
  files_->remove(path);
  synced_.erase(path);
}

}  // namespace posdb
