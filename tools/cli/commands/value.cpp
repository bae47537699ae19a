#include "formats/notation/value_text.h"
#include "formats/text/json.h"
#include "generator/value/thermograph.h"
#include "tools/cli/commands/calculation.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"

namespace posdb::cli::value_command {
namespace {

constexpr Parameter kExplain =
    flag("--explain", "Show each dominated or reversible option as it goes");

std::string as_json(Values& values, ValueId value, const std::vector<std::string>& steps,
                    bool explained) {
  const Heat heat = heat_of(values, value);
  Json out = {{"value", spell(values, value)},
              {"class", name(values.outcome(value))},
              {"left_stop", values.stop(value, Side::Left).str()},
              {"right_stop", values.stop(value, Side::Right).str()},
              {"mean", heat.mean.str()},
              {"temperature", heat.temperature.str()}};
  if (explained) out["steps"] = steps;
  return on_one_line(out);
}

int run(const Arguments& arguments) {
  std::vector<std::string> steps;
  std::function<void(const std::string&)> explain;
  if (arguments.has(kExplain)) explain = [&](const std::string& line) { steps.push_back(line); };
  const GamePtr game = read_game_unless_expression(arguments);
  std::string result;
  calculate(arguments, [&](value::Calculator& calculator) {
    ValueId value{};
    if (game) {
      const Position position = read_position(arguments, *game).value_or(game->start());
      value = calculator.value(game, position);
      if (explain) make_explained(calculator.values(), calculator.options(game, position), explain);
    } else {
      value =
          calculator.evaluate(arguments[kGameOrExpression], read_game_options(arguments), explain)
              .value;
    }
    result = arguments.has(kJson)
                 ? as_json(calculator.values(), value, steps, arguments.has(kExplain))
                 : spell(calculator.values(), value);
  });
  if (!arguments.has(kJson)) std::ranges::for_each(steps, print_line);
  print_line(result);
  return kDone;
}

}  // namespace

Command describe() {
  return {"value",
          "Print the canonical form of a position or an expression",
          "posdb value '{0,*|*} + [snort:path:3]' --explain",
          {kGameOrExpression, kPosition, kExplain, kMisere, kGraphFormat, kThreads, kMemory,
           kTimeLimit, kQuiet, kJson},
          run};
}

}  // namespace posdb::cli::value_command
