#include "formats/io/staged_file.h"

#include <fmt/format.h>

#include "posdb/error.h"

namespace posdb {

StagedFile::StagedFile(FileSystem& files, std::string path)
    : files_(files), path_(std::move(path)), partial_path_(path_ + ".partial") {
  if (path_.empty()) throw InputError("the output file has no name");
  files_.exists(path_);  // Throws if a folder or a device is in the way.
  file_ = files_.claim(partial_path_);
  if (!file_)
    throw FileError(
        fmt::format("{}: another job is writing it; wait for that job, or stop it", path_));
}

StagedFile::~StagedFile() {
  if (!kept_) files_.remove(partial_path_);
}

void StagedFile::commit() {
  file_->sync();
  kept_ = true;
  try {
    files_.rename(partial_path_, path_);
  } catch (const FileError& error) {
    if (!files_.exists(partial_path_)) throw;
    throw FileError(fmt::format("{}; the finished file is {}", error.what(), partial_path_),
                    error.code);
  }
}

void write_file(FileSystem& files, const std::string& path, ByteView content) {
  StagedFile staged(files, path);
  staged.file().truncate(0);
  staged.file().write(0, content);
  // Unlike a job's result, this is not worth keeping if it cannot take its name.
  staged.file().sync();
  files.rename(staged.partial_path(), path);
  staged.keep(true);
}

}  // namespace posdb
