#include "formats/report/summary.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"

namespace posdb::cli::info_command {
namespace {

int run(const Arguments& arguments) {
  const auto table = open_table(arguments, arguments[kTable]);
  arguments.has(kJson) ? print_json(summary_json(*table)) : print(summary_text(*table));
  return kDone;
}

}  // namespace

Command describe() {
  return {"info",
          "Describe a table from its header",
          "posdb info 'hex5.posdb' --json",
          {kTable, kJson},
          run};
}

}  // namespace posdb::cli::info_command
