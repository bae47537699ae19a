#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "formats/io/bytes.h"

namespace posdb {

/// An open file. Reads are thread-safe, even beside one writer. Failures throw FileError.
class File {
 public:
  File() = default;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  virtual ~File() = default;

  virtual std::uint64_t size() const = 0;
  /// Returns how many bytes it read, which is fewer than asked only at the end of the file.
  virtual std::size_t read(std::uint64_t offset, std::span<std::uint8_t> into) const = 0;
  virtual void write(std::uint64_t offset, ByteView bytes) = 0;
  virtual void truncate(std::uint64_t size) = 0;
  /// Returns once the content would survive a power cut.
  virtual void sync() = 0;
};

inline Bytes read_whole(const File& file) {
  Bytes bytes(file.size());
  bytes.resize(file.read(0, bytes));
  return bytes;
}

/// All that tables and checkpoints ask of the disk, so that a table can live in memory, and a
/// test can fail any step. Failures throw FileError.
class FileSystem {
 public:
  FileSystem() = default;
  FileSystem(const FileSystem&) = delete;
  FileSystem& operator=(const FileSystem&) = delete;
  virtual ~FileSystem() = default;

  virtual std::unique_ptr<File> open(const std::string& path) = 0;
  /// Opens a file to read and write, making it if need be, and holds it against other claims until
  /// it is closed or its process dies. If someone else holds it, the result is null, or a
  /// FileError says who.
  virtual std::unique_ptr<File> claim(const std::string& path) = 0;
  /// Throws if something other than an ordinary file is there.
  virtual bool exists(const std::string& path) = 0;
  /// Replaces `to` in one step, which survives a power cut.
  virtual void rename(const std::string& from, const std::string& to) = 0;
  /// Makes a folder and its parents, unless they are there.
  virtual void make_folder(const std::string& path) = 0;
  /// Removes a file or an empty folder. Does its best, and never throws.
  virtual void remove(const std::string& path) noexcept = 0;
  /// The names of a folder's files; none if it cannot be read.
  virtual std::vector<std::string> list(const std::string& folder) = 0;
  /// The bytes that a file at `path` could still take. Its folder need not exist yet.
  virtual std::uint64_t room(const std::string& path) = 0;
};

/// The machine's own files.
FileSystem& disk();

/// A file with no name, which goes when it is closed. With no folder it is in TMPDIR, or else in
/// /var/tmp, since /tmp is often memory.
std::unique_ptr<File> temporary_file(std::string folder);

/// Files that last as long as the file system does, or as any of them stays open. It claims to
/// have `room` for them.
std::unique_ptr<FileSystem> make_memory_file_system(std::uint64_t room = UINT64_MAX);

/// Throws a FileError that gives the system's reason for the last failure.
[[noreturn]] void throw_system_error(const std::string& path, std::string_view action);

}  // namespace posdb
