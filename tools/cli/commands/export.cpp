#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "formats/notation/board_numbers.h"
#include "formats/report/npz.h"
#include "solver/job/job.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/output.h"
#include "tools/cli/commands/selecting.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/suite/listed_positions.h"

namespace posdb::cli::export_command {
namespace {

constexpr Parameter kPositions =
    option("--positions", "FILE", "Take the positions of this list; - is standard input");
constexpr Parameter kWithDepth =
    flag("--with-depth", "Add the number of moves to the end, and in Connect Four the score");
constexpr Parameter kNodes = flag("--nodes", "Add the nodes that a search needs for each result");
constexpr Parameter kValue = flag("--value", "Add the value, its mean and its temperature");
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
  return row_format_of(arguments.has(kOutput) ? arguments[kOutput] : "");
}

/// Nothing if it was stopped, and can be resumed from the workspace.
std::optional<suite::Shortfall> select_supervised(const Arguments& arguments,
                                                  const suite::Source& source,
                                                  const suite::Selection& selection,
                                                  Workspace* workspace,
                                                  const suite::Prepare& prepare) {
  suite::Shortfall shortfall;
  if (workspace == nullptr) {
    supervise_job(arguments, [&](MemoryBudget& budget, JobControl& control) {
      shortfall = select_in_runs(source, selection, budget, control, prepare);
    });
    return shortfall;
  }
  const std::optional<Checkpoint> earlier =
      load_or_restart(*workspace, arguments.has(kRestart),
                      [&](const std::string& news) { announce(arguments, news); });
  const auto job = [&](MemoryBudget& budget, JobControl& control) {
    ResultLog log(*workspace, earlier, control);
    shortfall = select_in_runs(source, selection, budget, control, prepare, &log);
  };
  const auto saving_job = [&](const Resources& resources, const LeftCheckpoint& left) {
    report_checkpoint_on_failure(*workspace, left, [&] { run_job(resources, job); });
  };
  if (!supervise_resumable(arguments, saving_job)) return std::nullopt;
  return shortfall;
}

using Select = std::function<std::optional<suite::Shortfall>(const suite::Prepare&)>;

std::optional<suite::Shortfall> write_rows(const ExampleWriter& writer, bool with_header,
                                           const Select& select, Output& out) {
  if (const auto header = writer.header(); header && with_header) out.write(*header + '\n');
  return select([&](std::span<const Example> examples) -> std::function<void()> {
    return [&, lines = writer.lines(examples)] { out.write(lines); };
  });
}

std::optional<suite::Shortfall> write_arrays(const Game& game, const Columns& columns,
                                             const Select& select, const std::string& spill_folder,
                                             File& file) {
  NpzWriter writer(training_set(game, {}, columns), spill_folder);
  auto shortfall = select([&](std::span<const Example> examples) -> std::function<void()> {
    return [&, arrays = training_set(game, examples, columns), rows = examples.size()] {
      writer.append(arrays, rows);
    };
  });
  if (shortfall) writer.write(file);
  return shortfall;
}

/// The disk that is free for the rows, unless they go to a pipe or a device.
std::optional<std::uint64_t> room_for_rows(const Arguments& arguments) {
  if (arguments.has(kOutput)) return disk().room(arguments[kOutput]);
  std::error_code error;
  const std::filesystem::path file = std::filesystem::canonical("/dev/stdout", error);
  return is_regular_file(file, error) ? std::optional(disk().room(file)) : std::nullopt;
}

/// Refuses an export that cannot fit its disk, and tells of one that may not.
void check_fit(const Arguments& arguments, const TableReader& table,
               const suite::Selection& selection,
               const std::function<std::size_t(std::span<const Example>)>& bytes_of) {
  const std::optional<std::uint64_t> room = room_for_rows(arguments);
  const Count rows = suite::most_rows(table, selection);
  const std::size_t long_row = 256 + 32 * move_entries(table.game());
  if (!room || rows * long_row <= *room || rows > selection.most_rows) return;
  suite::Preview seen;
  supervise_job(arguments, [&](MemoryBudget& budget, JobControl& control) {
    seen = preview(table, selection, budget, control);
  });
  const double each = seen.examples.empty() ? static_cast<double>(long_row)
                                            : static_cast<double>(bytes_of(seen.examples)) /
                                                  static_cast<double>(seen.examples.size());
  const Estimate bytes{0.9 * each * seen.rows.low, each * seen.rows.expected,
                       1.1 * each * seen.rows.high};
  const auto found = obstacle({.table = bytes}, {.for_table = static_cast<double>(*room)});
  if (found && found->is_certain)
    throw FileError(found->message + "; ask for a `sample`, or write to another disk", ENOSPC);
  if (found) announce(arguments, found->message);
}

std::vector<suite::Candidate> read_list(const Arguments& arguments, const suite::Source& source,
                                        ToMove to_move) {
  LineReader in = open_lines(arguments, arguments[kPositions]);
  return read_positions(in, source, to_move, filled_in(read_resources(arguments)).memory / 8);
}

/// A table gives the best moves with any result. A search must prove each, so it waits to be asked.
bool wants_best_moves(const Arguments& arguments, const suite::Source& source) {
  if (arguments.has(kMoves) || arguments.has(kCritical) || arguments.has(kOnlyMove)) return true;
  constexpr std::array kAboutTheMover = {kMover,  kReachable,  kUnfinished, kBalanced,  kStage,
                                         kGraded, kDifficulty, kPlayouts,   kPositions, kWithDepth,
                                         kNodes,  kResults,    kDepths};
  return source.table() != nullptr &&
         std::ranges::any_of(kAboutTheMover, [&](const auto& one) { return arguments.has(one); });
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
  if (as_arrays && arguments.has(kValue))
    throw UsageError("npz has no array of values; write tsv, csv or jsonl instead");
  arguments.need(kRestart, kWorkDir);
  arguments.exclude(kPlayouts, kPositions);
  arguments.need(kPlayouts, kSample);
  const OpenSource opened = open_source(arguments, kGameOrTable, arguments.has(kWithDepth));
  const suite::Source source = opened.source();
  const Game& game = source.game();
  selection.with_difficulty = arguments.has(kGraded) || selection.difficulty;
  selection.with_options = as_arrays || wants_best_moves(arguments, source);
  selection.with_depth = arguments.has(kWithDepth);
  selection.with_nodes = arguments.has(kNodes);
  selection.with_value = arguments.has(kValue);
  if (arguments.has(kPositions))
    selection.positions = read_list(arguments, source, selection.to_move);
  Output out(arguments, kOutput);
  const Columns columns = columns_of(source, selection);
  const ExampleWriter writer(game, as_arrays ? RowFormat::Tsv : format, columns);
  const auto bytes_of = [&](std::span<const Example> examples) {
    if (!as_arrays) return writer.lines(examples).size();
    std::size_t bytes = 0;
    for (const NamedArray& array : training_set(game, examples, columns))
      bytes += array.bytes.size();
    return bytes;
  };
  if (source.table() != nullptr && !selection.is_sequence())
    check_fit(arguments, *source.table(), selection, bytes_of);
  std::optional<Workspace> workspace;
  if (arguments.has(kWorkDir)) {
    workspace.emplace(disk(), arguments[kGameOrTable] + ".export",
                      Workspace::Options{.folder = arguments[kWorkDir]},
                      suite::identity(source, selection));
  }
  const Select select = [&](const suite::Prepare& prepare) {
    return select_supervised(arguments, source, selection, workspace ? &*workspace : nullptr,
                             prepare);
  };
  const std::optional<suite::Shortfall> shortfall =
      as_arrays
          ? write_arrays(game, columns, select, read_resources(arguments).spill_folder, out.file())
          : write_rows(writer, !arguments.has(kNoHeader), select, out);
  if (!shortfall) return kResumable;
  out.finish();
  if (workspace) workspace->discard();
  if (!shortfall->reason.empty()) tell(arguments.with_flags(shortfall->reason));
  return shortfall->gave_up ? kFailed : kDone;
}

}  // namespace

Command describe() {
  return {"export",
          "Write positions with their results, as a test suite or a training set",
          "posdb export 'hex5.posdb' --reachable --per-tier --sample 100 --seed 7",
          {kGameOrTable, kPlayouts, kPositions, kSample,     kSeed,        kPerTier,   kClass,
           kStones,      kResults,  kDepths,    kOnlyMove,   kDistinct,    kReachable, kCritical,
           kUnfinished,  kBalanced, kStage,     kDifficulty, kMoves,       kGraded,    kWithDepth,
           kValue,       kNodes,    kMover,     kMisere,     kGraphFormat, kLabelBy,   kMaxNodes,
           kOutput,      kFormat,   kJson,      kNoHeader,   kTries,       kMaxRows,   kWorkDir,
           kRestart,     kThreads,  kMemory,    kQuiet},
          run};
}

}  // namespace posdb::cli::export_command
