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
  files_.rename(partial_path_, path_);
  kept_ = true;
}

void write_file(FileSystem& files, const std::string& path, ByteView content) {
  StagedFile staged(files, path);
  staged.file().truncate(0);
  staged.file().write(0, content);
  staged.commit();
}

}  // namespace posdb
