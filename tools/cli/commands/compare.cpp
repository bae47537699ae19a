#include "formats/text/json.h"
#include "tools/cli/commands/calculation.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"

namespace posdb::cli::compare_command {
namespace {

constexpr Parameter kFirst = operand("A", "An expression, or a game");
constexpr Parameter kSecond = operand("B", "Another");

std::string_view symbol(std::partial_ordering order) {
  if (order == std::partial_ordering::unordered) return "||";
  if (std::is_eq(order)) return "=";
  return std::is_lt(order) ? "<" : ">";
}

int run(const Arguments& arguments) {
  std::string_view relation;
  calculate(arguments, [&](value::Calculator& calculator) {
    const auto value = [&](const std::string& text) {
      return calculator.evaluate(text, read_game_options(arguments)).value;
    };
    const ValueId first = value(arguments[kFirst]);
    relation = symbol(calculator.values().compare(first, value(arguments[kSecond])));
  });
  arguments.has(kJson) ? print_json({{"relation", relation}}) : print_line(relation);
  return kDone;
}

}  // namespace

Command describe() {
  return {"compare",
          "Print <, >, = or || (confused) for two expressions",
          "posdb compare '^*' '0'",
          {kFirst, kSecond, kGraphFormat, kThreads, kMemory, kTimeLimit, kQuiet, kJson},
          run};
}

}  // namespace posdb::cli::compare_command
