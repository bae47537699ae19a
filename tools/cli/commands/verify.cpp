#include "solver/verify.h"

#include <fmt/format.h>

#include <climits>

#include "formats/text/json.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::verify_command {
namespace {

constexpr Parameter kDeep =
    flag("--deep", "Also check every result against its options, at about the cost of a solve");
constexpr Parameter kSample =
    option("--sample", "N", "Also check N random positions by the plain rules and by search");
constexpr Parameter kSeed = option("--seed", "S", "Chooses the sample");

int run(const Arguments& arguments) {
  VerifyOptions options{.communicator = arguments.communicator()};
  options.deep = arguments.has(kDeep);
  options.sample = arguments.number(kSample, 0, INT_MAX - 1).value_or(0);
  options.seed = arguments.number(kSeed, 0, INT_MAX - 1).value_or(1);
  if (arguments.has(kWorkDir)) options.work.folder = arguments[kWorkDir];
  options.restart = arguments.has(kRestart);
  arguments.need(kRestart, kWorkDir);
  options.notify = [&](const std::string& news) { announce(arguments, news); };
  const auto table = open_table(arguments, arguments[kTable]);
  std::uint64_t searched = 0;
  const auto job = [&](const Resources& resources) {
    options.resources = resources;
    searched = verify(*table, options);
  };
  const auto saving_job = [&](const Resources& resources, const LeftCheckpoint& left) {
    options.left_checkpoint = left;
    job(resources);
  };
  if (!arguments.has(kWorkDir)) {
    supervise(arguments, job);
  } else if (!supervise_resumable(arguments, saving_job)) {
    return kResumable;
  }

  if (arguments.has(kJson)) {
    print_json({{"table", arguments[kTable]},
                {"ok", true},
                {"digest", to_hex(table->container().digest())},
                {"deep", options.deep},
                {"sample", options.sample},
                {"searched", searched}});
    return kDone;
  }
  print(fmt::format("{}: ok; every byte is intact", arguments[kTable]));
  if (options.sample > 0 && table->is_book())
    print(fmt::format("; {} checked by search", counted(options.sample, "position")));
  if (options.sample > 0 && !table->is_book())
    print(fmt::format("; {} checked by the rules, and {} of them by search",
                      counted(options.sample, "position"), format_count(searched)));
  const std::string_view proved = table->is_book() ? "; every result is proved again"
                                                   : "; every result follows from its options";
  print_line(options.deep ? proved : "");
  return kDone;
}

}  // namespace

Command describe() {
  return {"verify",
          "Check a table's bytes, and on request its results",
          "posdb verify 'hex5.posdb' --deep --sample 1000",
          {kTable, kDeep, kSample, kSeed, kWorkDir, kRestart, kThreads, kMemory, kQuiet, kJson},
          run};
}

}  // namespace posdb::cli::verify_command
