#pragma once

#include <memory>
#include <vector>

#include "formats/io/file_system.h"
#include "formats/report/training_set.h"

namespace posdb {

/// Writes arrays as numpy.savez does. An array must stand in one piece, after its length, so the
/// rows wait in temporary files. Failures throw FileError.
class NpzWriter {
 public:
  /// `arrays` have no rows yet. `folder` is as for `temporary_file`.
  NpzWriter(std::vector<NamedArray> arrays, const std::string& folder);

  /// So many more rows of each of the same arrays.
  void append(const std::vector<NamedArray>& arrays, std::size_t rows);
  /// `file` is empty. Its bytes depend on the arrays alone.
  void write(File& file);

 private:
  void spill();

  std::vector<NamedArray> arrays_;  ///< With the latest rows.
  std::vector<std::unique_ptr<File>> earlier_;
  std::uint64_t rows_ = 0;
};

}  // namespace posdb
