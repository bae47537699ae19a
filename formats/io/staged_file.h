#pragma once

#include "formats/io/file_system.h"

namespace posdb {

/// A file that is written as PATH.partial and takes its real name only when it is whole, so that
/// no failure leaves a half-written PATH or harms an old one. While it lives, it also keeps other
/// writers off PATH.
class StagedFile {
 public:
  /// Throws FileError if another writer is at work.
  StagedFile(FileSystem& files, std::string path);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  /// Removes the partial file, unless it was committed or is to be kept.
  ~StagedFile();

  /// It may hold what a killed writer left.
  File& file() { return *file_; }

  const std::string& partial_path() const { return partial_path_; }

  void keep(bool kept) { kept_ = kept; }
  /// If the rename fails, the partial file stays, and the error names it.
  void commit();

 private:
  FileSystem& files_;
  std::string path_;
  std::string partial_path_;
  std::unique_ptr<File> file_;
  bool kept_ = false;
};

/// Writes a whole file, or leaves PATH as it was.
void write_file(FileSystem& files, const std::string& path, ByteView content);

}  // namespace posdb
