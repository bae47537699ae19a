#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "posdb/run_options.h"
#include "posdb/table.h"

// A game is named as on the command line: "hex:5x5", "col:petersen", "nim:3,4,5".

namespace posdb {

/// These are the options of `posdb generate`. Later versions may add members at the end.
struct GenerateOptions {
  bool misere = false;
  std::optional<std::string> from{};
  bool depth = false;
  std::string engine = "auto";  ///< Or "dense", "diagram" or "frontier".
  std::string graph_format = "auto";
  bool force = false;
  bool skip_existing = false;
  bool restart = false;
  std::filesystem::path work_dir{};
  RunOptions run{};
  bool full = false;
  bool no_depth = false;         ///< Without it, a game that can repeat stores depths.
  std::optional<int> opening{};  ///< Makes an opening book of so many moves.
};

/// Solves every position of a game into a table file, and opens it. Whatever happens, the file is
/// either as it was, or whole. A job that is stopped leaves a checkpoint, which the same call
/// resumes. One that cannot fit is refused at the start, with OutOfMemory or FileError.
POSDB_EXPORT Table generate(std::string_view game, const std::filesystem::path& path,
                            const GenerateOptions& options = {});

/// What `generate --dry-run --json` gives. Later versions may add members at the end.
struct GenerateForecast {
  std::string engine;
  double memory_bytes = 0;
  std::pair<double, double> memory_range;
  double disk_bytes = 0;
  std::pair<double, double> disk_range;
  double seconds = 0;
  bool fits = false;  ///< Whether even the high ends of the ranges do.
};

/// What `generate` would take, with the same arguments. It writes nothing, and may take a minute.
POSDB_EXPORT GenerateForecast forecast(std::string_view game,
                                       const std::filesystem::path& path = {},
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
