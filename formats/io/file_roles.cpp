#include "formats/io/file_roles.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "posdb/error.h"

namespace posdb {
namespace {

/// Or will be, once it is made.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code error;
  if (exists(one, error)) return is_regular_file(one, error) && equivalent(one, other, error);
  const std::filesystem::path place = weakly_canonical(absolute(one, error), error);
  return !error && place == weakly_canonical(absolute(other, error), error);
}

/// An output, its StagedFile, and what a job would clear out of its work folder.
std::vector<std::string> written_for(const std::filesystem::path& output) {
  std::vector<std::string> paths = {output, output.string() + ".partial"};
  std::error_code no_folder;
  for (const std::filesystem::path& file :
       std::filesystem::directory_iterator(output.string() + ".work", no_folder)) {
    if (file.stem() == output.filename()) paths.push_back(file);
  }
  return paths;
}

}  // namespace

void FileRoles::refuse_clash(const Use& output, const Use& other) {
  if (!is_same_file(output.path, other.path)) return;
  throw InputError(fmt::format("{} would overwrite {}; write to another file", output.description,
                               other.description));
}

void FileRoles::add_standard_streams() {
  inputs_.push_back({"/dev/stdin", "the file on standard input"});
  outputs_.push_back({"/dev/stdout", "standard output"});
  refuse_clash(outputs_.back(), inputs_.back());
}

void FileRoles::add_input(const std::string& path) {
  if (std::ranges::count(inputs_, path, &Use::path) > 0) return;
  inputs_.push_back({path, "the input " + path});
  for (const Use& output : outputs_) refuse_clash(output, inputs_.back());
}

void FileRoles::check_output(const std::string& path) const {
  for (const std::string& written : written_for(path)) {
    const Use output{written, "the output " + path};
    for (const Use& input : inputs_) refuse_clash(output, input);
    for (const Use& earlier : outputs_) refuse_clash(output, earlier);
  }
}

void FileRoles::add_output(const std::string& path) {
  check_output(path);
  for (const std::string& written : written_for(path))
    outputs_.push_back({written, "the output " + path});
}

}  // namespace posdb
