#include <fmt/format.h>

#include <filesystem>

#include "formats/io/staged_file.h"
#include "formats/report/npz.h"
#include "formats/text/strings.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/selecting.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::export_command {
namespace {

constexpr Parameter kOutput =
    option("-o,--output", "FILE", "Write to a file, which appears only when it is whole");
constexpr Parameter kFormat =
    option("--format", "tsv|csv|jsonl|npz", "By default, as the file's name says, or tsv");
constexpr Parameter kMoves = flag("--moves", "Add the side to move, its result and its best moves");
constexpr Parameter kGraded = flag("--graded", "Add those, and each position's difficulty");
constexpr Parameter kNoHeader = flag("--no-header", "Leave out the row of column names");

RowFormat read_format(const Arguments& arguments) {
  arguments.exclude(kFormat, kJson);
  if (arguments.has(kJson)) return RowFormat::JsonLines;
  if (const auto format = arguments.parsed(kFormat, parse_row_format)) return *format;
  const std::string ending = to_lower(
      std::filesystem::path(arguments.has(kOutput) ? arguments[kOutput] : "").extension().string());
  if (is_among(ending, {".csv", ".json", ".jsonl", ".ndjson", ".npz"}))
    return parse_row_format(ending.substr(1));
  if (is_among(
          ending,
          {".7z",     ".arrow",   ".avro", ".bz2", ".db",       ".feather", ".gz",          ".h5",
           ".hdf5",   ".html",    ".mat",  ".npy", ".ods",      ".orc",     ".parquet",     ".pdf",
           ".pickle", ".pkl",     ".png",  ".pt",  ".pth",      ".rds",     ".safetensors", ".sgf",
           ".sqlite", ".sqlite3", ".svg",  ".tar", ".tfrecord", ".xls",     ".xlsx",        ".xml",
           ".xz",     ".yaml",    ".yml",  ".zip", ".zst"})) {
    throw UsageError(
        fmt::format("posdb does not write {} files; end the name in .tsv, .csv, .jsonl or .npz, or "
                    "give --format",
                    ending));
  }
  return RowFormat::Tsv;
}

/// The file that was named, if one was. It is empty.
std::unique_ptr<StagedFile> stage_output(const Arguments& arguments) {
  if (!arguments.has(kOutput)) return nullptr;
  std::error_code ignored;
  if (std::filesystem::equivalent(arguments[kOutput], arguments[kTable], ignored))
    throw UsageError("the output would replace the table");
  auto staged = std::make_unique<StagedFile>(disk(), arguments[kOutput]);
  staged->file().truncate(0);
  return staged;
}

suite::Shortfall select_supervised(const Arguments& arguments, const TableReader& table,
                                   const suite::Selection& selection,
                                   const suite::Prepare& prepare) {
  suite::Shortfall shortfall;
  supervise_job(arguments, [&](MemoryBudget& budget, JobControl& control) {
    shortfall = select_in_runs(table, selection, budget, control, prepare);
  });
  return shortfall;
}

/// To `file`, or if that is null to standard output.
suite::Shortfall write_rows(const Arguments& arguments, const TableReader& table,
                            const suite::Selection& selection, RowFormat format, File* file) {
  const ExampleWriter writer(table, format, selection.with_options, table.header().has_depth,
                             selection.with_difficulty);
  // The header waits for the first rows, so that a refusal prints nothing.
  std::string held;
  if (const auto header = writer.header(); header && !arguments.has(kNoHeader))
    held = *header + '\n';
  const auto pass_on = [&] {
    file == nullptr ? print(held)
                    : file->write(file->size(), {reinterpret_cast<const std::uint8_t*>(held.data()),
                                                 held.size()});
    held.clear();
  };
  const auto prepare = [&](std::span<const Example> examples) -> std::function<void()> {
    return [&, lines = writer.lines(examples)] {
      constexpr std::size_t kBlock = 1 << 16;
      if (held += lines; held.size() >= kBlock) pass_on();
    };
  };
  suite::Shortfall shortfall = select_supervised(arguments, table, selection, prepare);
  pass_on();
  return shortfall;
}

suite::Shortfall write_arrays(const Arguments& arguments, const TableReader& table,
                              const suite::Selection& selection, File& file) {
  const bool with_depth = table.header().has_depth;
  NpzWriter writer(training_set(table, {}, with_depth));
  const auto prepare = [&](std::span<const Example> examples) -> std::function<void()> {
    return [&, arrays = training_set(table, examples, with_depth), rows = examples.size()] {
      writer.append(arrays, rows);
    };
  };
  suite::Shortfall shortfall = select_supervised(arguments, table, selection, prepare);
  writer.write(file);
  return shortfall;
}

int run(const Arguments& arguments) {
  suite::Selection selection = read_selection(arguments);
  if (selection.per_tier && !selection.sample)
    throw UsageError("--per-tier needs --sample N, the number for each stone count");
  const RowFormat format = read_format(arguments);
  const bool as_arrays = format == RowFormat::Npz;
  if (as_arrays && !arguments.has(kOutput)) throw UsageError("npz is not text; give -o FILE.npz");
  if (as_arrays && arguments.has(kGraded))
    throw UsageError("npz has no array of grades; write a file for each --difficulty instead");
  selection.with_difficulty = arguments.has(kGraded) || selection.difficulty;
  selection.with_options = as_arrays || selection.reachable || selection.critical ||
                           selection.playable || selection.balanced || selection.stage ||
                           selection.with_difficulty || arguments.has(kMoves) ||
                           arguments.has(kMover);
  const auto table = open_table(arguments, arguments[kTable],
                                suite::cache_for(filled_in(read_resources(arguments)).memory));
  const std::unique_ptr<StagedFile> staged = stage_output(arguments);
  const suite::Shortfall shortfall =
      as_arrays
          ? write_arrays(arguments, *table, selection, staged->file())
          : write_rows(arguments, *table, selection, format, staged ? &staged->file() : nullptr);
  if (staged) staged->commit();
  if (!shortfall.reason.empty()) tell(arguments.with_flags(shortfall.reason));
  return shortfall.gave_up ? kFailed : kDone;
}

}  // namespace

Command describe() {
  return {
      "export",
      "Write positions with their results, as a test suite or a training set",
      "posdb export 'hex5.posdb' --reachable --per-tier --sample 100 --seed 7",
      {kTable,      kSample,   kSeed,     kPerTier,    kClass,   kStones,  kReachable, kCritical,
       kUnfinished, kBalanced, kStage,    kDifficulty, kMoves,   kGraded,  kMover,     kOutput,
       kFormat,     kJson,     kNoHeader, kTries,      kMaxRows, kThreads, kMemory,    kQuiet},
      run};
}

}  // namespace posdb::cli::export_command
