#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <boost/scope_exit.hpp>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <system_error>

#include "formats/io/file_system.h"
#include "formats/io/lock_link.h"
#include "posdb/error.h"

namespace posdb {
namespace {

std::string folder_of(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  return folder.empty() ? "." : folder.string();
}

void expect_ordinary(const std::string& path, const struct stat& status) {
  if (S_ISREG(status.st_mode)) return;
  throw FileError(
      fmt::format("{}: is {}", path,
                  S_ISDIR(status.st_mode) ? "a folder, not a file" : "not an ordinary file"));
}

bool locks_are_local(dev_t device) {
  const std::string number = fmt::format(" {}:{} ", major(device), minor(device));
  std::ifstream mounts("/proc/self/mountinfo");
  for (std::string mount; std::getline(mounts, mount);) {
    if (mount.find(number) != std::string::npos) return has_local_locks(mount);
  }
  return false;
}

/// It reads with pread, since a mapped file that shrinks would kill the process.
class DiskFile final : public File {
 public:
  DiskFile(std::string path, int flags)
      : path_(std::move(path)), fd_(::open(path_.c_str(), flags | O_CLOEXEC | O_NONBLOCK, 0666)) {
    // It must not wait for a pipe's writer; but it does for a lease, as file servers hold, to be
    // given up.
    if (fd_ < 0 && errno == EWOULDBLOCK) fd_ = ::open(path_.c_str(), flags | O_CLOEXEC, 0666);
    if (fd_ < 0) throw_system_error(path_, (flags & O_CREAT) != 0 ? "create" : "open");
  }
  ~DiskFile() override { ::close(fd_); }

  struct stat status() const {
    struct stat status {};
    if (::fstat(fd_, &status) != 0) throw_system_error(path_, "examine");
    return status;
  }

  std::uint64_t size() const override { return status().st_size; }

  std::size_t read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    std::size_t done = 0;
    while (done < into.size()) {
      const ssize_t count =
          ::pread(fd_, &into[done], into.size() - done, static_cast<off_t>(offset + done));
      if (count == 0) break;
      done += progress(count, "read");
    }
    return done;
  }

  void write(std::uint64_t offset, ByteView bytes) override {
    for (std::size_t done = 0; done < bytes.size();) {
      done += progress(
          ::pwrite(fd_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done)),
          "write");
    }
  }

  void truncate(std::uint64_t size) override {
    if (::ftruncate(fd_, static_cast<off_t>(size)) != 0) throw_system_error(path_, "write");
  }

  void sync() override {
    // EINVAL: this file system has nothing to sync for such a file.
    if (::fsync(fd_) != 0 && errno != EINVAL) throw_system_error(path_, "write");
  }

  bool try_lock() {
    const bool is_locked = ::flock(fd_, LOCK_EX | LOCK_NB) == 0;
    if (!is_locked && errno == EWOULDBLOCK) return false;
    // Some network file systems have no locks, or none that another machine sees.
    if (!is_locked || locks_are_local(status().st_dev)) lock_link_.emplace(path_);
    return true;
  }

  bool still_has_its_name() const {
    struct stat named {};
    return ::stat(path_.c_str(), &named) == 0 && named.st_ino == status().st_ino;
  }

 private:
  std::size_t progress(ssize_t count, std::string_view action) const {
    if (count >= 0) return count;
    if (errno != EINTR) throw_system_error(path_, action);
    return 0;
  }

  std::string path_;
  int fd_;
  std::optional<LockLink> lock_link_;
};

class Disk final : public FileSystem {
 public:
  std::unique_ptr<File> open(const std::string& path) override {
    auto file = std::make_unique<DiskFile>(path, O_RDONLY);
    expect_ordinary(path, file->status());
    return file;
  }

  std::unique_ptr<File> claim(const std::string& path) override {
    while (true) {
      auto file = std::make_unique<DiskFile>(path, O_RDWR | O_CREAT | O_NOFOLLOW);
      expect_ordinary(path, file->status());
      if (!file->try_lock()) return nullptr;
      // The last holder may have renamed or removed it between our open and our lock.
      if (file->still_has_its_name()) return file;
    }
  }

  bool exists(const std::string& path) override {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) {
      if (errno == ENOENT) return false;
      throw_system_error(path, "examine");
    }
    expect_ordinary(path, status);
    return true;
  }

  void rename(const std::string& from, const std::string& to) override {
    if (std::rename(from.c_str(), to.c_str()) != 0) throw_system_error(to, "replace");
    DiskFile(folder_of(to), O_RDONLY | O_DIRECTORY).sync();
  }

  void make_folder(const std::string& path) override {
    std::error_code error;
    if (std::filesystem::create_directories(path, error))
      DiskFile(folder_of(path), O_RDONLY | O_DIRECTORY).sync();
    if (error) throw FileError(fmt::format("{}: cannot create it: {}", path, error.message()));
  }

  void remove(const std::string& path) noexcept override {
    std::remove(path.c_str());
    LockLink::clear(path);
  }

  std::vector<std::string> list(const std::string& folder) override {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder, error); !error && file != end(file);
         file.increment(error))
      names.push_back(file->path().filename());
    return names;
  }

  std::uint64_t room(const std::string& path) override {
    struct statvfs status {};
    const std::string folder = folder_of(path);
    if (::statvfs(folder.c_str(), &status) == 0) {
      // Some file systems in user space tell no size.
      return status.f_blocks == 0 ? UINT64_MAX : std::uint64_t{status.f_bavail} * status.f_frsize;
    }
    if (errno != ENOENT || folder == path) throw_system_error(folder, "examine");
    return room(folder);
  }
};

}  // namespace

FileSystem& disk() {
  static Disk stateless;
  return stateless;
}

std::unique_ptr<File> temporary_file(std::string folder) {
  std::string advice;
  if (folder.empty()) {
    const char* const given = std::getenv("TMPDIR");
    folder = given == nullptr || *given == '\0' ? "/var/tmp" : given;
    advice = "; set TMPDIR to a folder on a disk";
  } else {
    disk().make_folder(folder);
  }
  std::string path = folder + "/posdb-XXXXXX";
  const int descriptor = ::mkstemp(path.data());
  if (const int code = errno; descriptor < 0) {
    throw FileError(fmt::format("{}: cannot create a temporary file there: {}{}", folder,
                                std::generic_category().message(code), advice),
                    code);
  }
  BOOST_SCOPE_EXIT_ALL(&) {
    ::close(descriptor);
    ::unlink(path.c_str());
  };
  return std::make_unique<DiskFile>(path, O_RDWR);
}

void throw_system_error(const std::string& path, std::string_view action) {
  const int code = errno;
  throw FileError(
      fmt::format("{}: cannot {} it: {}", path, action, std::generic_category().message(code)),
      code);
}

}  // namespace posdb
