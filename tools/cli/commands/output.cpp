#include "tools/cli/commands/output.h"

#include <fmt/format.h>

#include <filesystem>

#include "formats/table/container.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "tools/cli/console/console.h"

namespace posdb::cli {

Output::Output(const Arguments& arguments, const Parameter& name) {
  if (!arguments.has(name)) return;
  // The second may be part of the checkpoint of a job that is to go on.
  for (const std::string& path : {arguments[name], arguments[name] + ".partial"}) {
    if (starts_as_table(disk(), path))
      throw UsageError(fmt::format("the output would replace the table {}", quote(path)));
  }
  arguments.files().add_output(arguments[name]);
  staged_.emplace(disk(), arguments[name]).file().truncate(0);
}

void Output::write(std::string_view text) {
  constexpr std::size_t kBlock = 1 << 16;
  held_.append(text);
  if (held_.size() >= kBlock) write_buffer();
}

void Output::finish(std::string_view rest) {
  held_.append(rest);
  write_buffer();
  if (staged_) staged_->commit();
}

void Output::write_buffer() {
  staged_ ? file().write(file().size(),
                         {reinterpret_cast<const std::uint8_t*>(held_.data()), held_.size()})
          : print(held_);
  held_.clear();
}

RowFormat row_format_of(const std::string& path) {
  const std::string ending = to_lower(std::filesystem::path(path).extension().string());
  if (is_among(ending, {".csv", ".json", ".jsonl", ".ndjson", ".npz"}))
    return parse_row_format(ending.substr(1));
  if (is_among(
          ending,
          {".7z",     ".arrow",   ".avro", ".bz2", ".db",       ".feather", ".gz",          ".h5",
           ".hdf5",   ".html",    ".mat",  ".npy", ".ods",      ".orc",     ".parquet",     ".pdf",
           ".pickle", ".pkl",     ".png",  ".pt",  ".pth",      ".rds",     ".safetensors", ".sgf",
           ".sqlite", ".sqlite3", ".svg",  ".tar", ".tfrecord", ".xls",     ".xlsx",        ".xml",
           ".xz",     ".yaml",    ".yml",  ".zip", ".zst"}))
    throw UsageError(fmt::format(
        "posdb does not write rows as {}; end the name in .tsv, .csv or .jsonl", ending));
  return RowFormat::Tsv;
}

RowFile::RowFile(const Arguments& arguments, const Parameter& name)
    : format_(row_format_of(arguments[name])),
      out_(arguments, name),
      needs_header_(format_ != RowFormat::JsonLines) {
  if (format_ == RowFormat::Npz) throw UsageError(fmt::format("{}: npz is for export", name.key()));
}

void RowFile::add(const Json& row) {
  if (format_ == RowFormat::JsonLines) return out_.write(on_one_line(row) + '\n');
  const char separator = format_ == RowFormat::Csv ? ',' : '\t';
  std::vector<std::string> names;
  std::vector<std::string> fields;
  for (const auto& [name, value] : row.items()) {
    names.push_back(name);
    fields.push_back(value.is_string() ? as_no_formula(value)
                     : value.is_null() ? ""
                                       : value.dump());
  }
  if (std::exchange(needs_header_, false)) out_.write(join_fields(names, separator) + '\n');
  out_.write(join_fields(fields, separator) + '\n');
}

}  // namespace posdb::cli
