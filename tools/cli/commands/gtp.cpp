#include "formats/text/line_reader.h"
#include "formats/text/units.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/play/gtp_engine.h"

namespace posdb::cli::gtp_command {
namespace {

constexpr Parameter kTables = operand(
    "TABLE", "Tables or books of Hex; other boards are solved or searched when they are needed",
    Parameter::Kind::Many);
constexpr Parameter kSwap = flag("--swap", "Play with the swap rule");

constexpr Parameter kThinkingTime =
    option("--time-limit", "TIME",
           "For each search; by default, 10s for a move, and no limit for an analysis");

int run(const Arguments& arguments) {
  std::vector<std::shared_ptr<const TableReader>> tables;
  for (const std::string& path : arguments.all(kTables))
    tables.push_back(open_table(arguments, path, arguments.all(kTables).size()));
  play::GtpEngine engine(std::move(tables),
                         {.version = POSDB_VERSION,
                          .swap_rule = arguments.has(kSwap),
                          .misere = arguments.has(kMisere),
                          .seconds = arguments.parsed(kThinkingTime, parse_seconds),
                          .resources = read_resources(arguments),
                          .notify = [](const std::string& news) { tell(news); }});
  LineReader in = LineReader::from_standard_input();
  for (std::optional<std::string_view> line; !engine.has_quit() && (line = in.next());) {
    print(engine.respond(*line));
    flush();
  }
  return kDone;
}

}  // namespace

Command describe() {
  return {"gtp",
          "Play Hex as a GTP engine, for HexGui and its kin",
          "posdb gtp 'hex6.posdb' --swap",
          {kTables, kSwap, kMisere, kThreads, kMemory, kThinkingTime},
          run};
}

}  // namespace posdb::cli::gtp_command
