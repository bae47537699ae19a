#include <filesystem>

#include "formats/io/staged_file.h"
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
    option("--format", "tsv|csv|jsonl", "By default, as the file's name says, or tsv");
constexpr Parameter kMoves = flag("--moves", "Add the side to move, its result and its best moves");
constexpr Parameter kNoHeader = flag("--no-header", "Leave out the row of column names");

RowFormat read_format(const Arguments& arguments) {
  arguments.exclude(kFormat, kJson);
  if (arguments.has(kJson)) return RowFormat::JsonLines;
  const std::string ending = to_lower(
      std::filesystem::path(arguments.has(kOutput) ? arguments[kOutput] : "").extension().string());
  const RowFormat usual = is_among(ending, {".csv", ".json", ".jsonl", ".ndjson"})
                              ? parse_row_format(ending.substr(1))
                              : RowFormat::Tsv;
  return arguments.parsed(kFormat, parse_row_format).value_or(usual);
}

/// Lines for standard output, or for a file.
class Output {
 public:
  explicit Output(const Arguments& arguments) {
    if (!arguments.has(kOutput)) return;
    std::error_code ignored;
    if (std::filesystem::equivalent(arguments[kOutput], arguments[kTable], ignored))
      throw UsageError("the output would replace the table");
    staged_.emplace(disk(), arguments[kOutput]).file().truncate(0);
  }

  void line(std::string_view text) {
    constexpr std::size_t kBlock = 1 << 16;
    held_.append(text).push_back('\n');
    if (held_.size() >= kBlock) pass_on();
  }

  void finish() {
    pass_on();
    if (staged_) staged_->commit();
  }

 private:
  void pass_on() {
    staged_ ? staged_->file().write(staged_->file().size(), Bytes(held_.begin(), held_.end()))
            : print(held_);
    held_.clear();
  }

  std::optional<StagedFile> staged_;
  std::string held_;
};

int run(const Arguments& arguments) {
  suite::Selection selection = read_selection(arguments);
  if (selection.per_tier && !selection.sample)
    throw UsageError("--per-tier needs --sample N, the number for each stone count");
  selection.with_options =
      selection.reachable || selection.critical || arguments.has(kMoves) || arguments.has(kMover);
  const RowFormat format = read_format(arguments);
  const auto table = open_table(arguments, arguments[kTable]);
  const ExampleWriter writer(*table, format, selection.with_options, table->header().has_depth);
  Output out(arguments);
  if (const auto header = writer.header(); header && !arguments.has(kNoHeader)) out.line(*header);
  suite::Shortfall shortfall;
  supervise_job(arguments, [&](MemoryBudget& budget, JobControl& control) {
    shortfall = select(*table, selection, budget, control,
                       [&](const Example& example) { out.line(writer.row(example)); });
  });
  out.finish();
  if (!shortfall.reason.empty()) tell(arguments.with_flags(shortfall.reason));
  return shortfall.gave_up ? kFailed : kDone;
}

}  // namespace

Command describe() {
  return {"export",
          "Write positions with their results, as a test suite or a training set",
          "posdb export 'hex5.posdb' --reachable --per-tier --sample 100 --seed 7",
          {kTable, kSample, kSeed, kPerTier, kClass, kStones, kReachable, kCritical, kMoves, kMover,
           kOutput, kFormat, kJson, kNoHeader, kTries, kMaxRows, kThreads, kMemory, kQuiet},
          run};
}

}  // namespace posdb::cli::export_command
