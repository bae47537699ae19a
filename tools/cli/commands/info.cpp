#include "formats/report/summary.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"

namespace posdb::cli::info_command {
namespace {

constexpr Parameter kByStones = flag("--by-stones", "Add the classes of each stone count");

int run(const Arguments& arguments) {
  const auto table = open_table(arguments, arguments[kTable]);
  const Census& census = table->header().census;
  if (arguments.has(kJson)) {
    Json summary = summary_json(*table);
    if (arguments.has(kByStones)) summary["by_stones"] = by_stones_json(census);
    print_json(summary);
  } else {
    print(summary_text(*table) + (arguments.has(kByStones) ? '\n' + by_stones_text(census) : ""));
  }
  return kDone;
}

}  // namespace

Command describe() {
  return {"info",
          "Describe a table: its game, its counts and its longest win",
          "posdb info 'hex5.posdb' --json",
          {kTable, kByStones, kJson},
          run};
}

}  // namespace posdb::cli::info_command
