#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "posdb/run_options.h"
#include "posdb/table.h"

// A game is named as on the command line: "hex:5x5", "col:petersen", "nim:3,4,5".

namespace posdb {

/// These are the options of `posdb generate`. Later versions may add members at the end.
struct GenerateOptions {
  bool misere = false;
  std::optional<std::string> from{};
  bool depth = false;
  std::string engine = "auto";
  std::string graph_format = "auto";
  bool force = false;
  bool skip_existing = false;
  bool restart = false;
  std::filesystem::path work_dir{};
  RunOptions run{};
  bool full = false;
};

/// Solves every position of a game into a table file, and opens it. Whatever happens, the file is
/// either as it was, or whole. A job that is stopped leaves a checkpoint, which the same call
/// resumes.
POSDB_EXPORT Table generate(std::string_view game, const std::filesystem::path& path,
                            const GenerateOptions& options = {});

struct SolveOptions {
  bool misere = false;
  RunOptions run{};
  std::string engine = "auto";  ///< Or "table", "values" or "search".
};

/// The class of one position, by default the start, with no file.
POSDB_EXPORT Outcome solve(std::string_view game, std::optional<std::string_view> position = {},
                           const SolveOptions& options = {});

}  // namespace posdb
