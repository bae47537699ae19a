#pragma once

#include "formats/io/staged_file.h"
#include "formats/report/example.h"
#include "formats/text/json.h"
#include "tools/cli/console/command.h"

namespace posdb::cli {

/// The file that an option names, which appears only when it is whole; or without the option,
/// standard output.
class Output {
 public:
  /// Throws UsageError if that would replace a table; and InputError if another of the command's
  /// files, so its inputs are to be opened first.
  Output(const Arguments& arguments, const Parameter& name);

  /// Text is held until there is a block of it, so an early error prints nothing.
  void write(std::string_view text);
  /// In place of `write`, where a file was named.
  File& file() { return staged_->file(); }
  void finish(std::string_view rest = "");

 private:
  void write_buffer();

  std::optional<StagedFile> staged_;
  std::string held_;
};

/// By the ending of a file's name. Throws UsageError if that says a format which posdb does not
/// write.
RowFormat row_format_of(const std::string& path);

/// Rows that all have the same members, in the format that the file's name says.
class RowFile {
 public:
  RowFile(const Arguments& arguments, const Parameter& name);

  void add(const Json& row);
  void finish() { out_.finish(); }

 private:
  RowFormat format_;
  Output out_;
  bool needs_header_;
};

}  // namespace posdb::cli
