#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "formats/notation/game_name.h"
#include "formats/picture/terminal.h"
#include "formats/report/answer.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/play_sum.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/prompt.h"
#include "tools/cli/console/supervisor.h"
#include "tools/play/match.h"
#include "tools/play/player.h"

namespace posdb::cli::play_command {
namespace {

constexpr Parameter kPlayed =
    operand(kGameOrTable.names,
            "A table file, an opening book, a game, or a sum such as '[nim:3,4] + 1/2'");
constexpr Parameter kAs =
    option("--as", "left|right", "Your side; by default, the one that moves first");
constexpr Parameter kFirst = option("--first", "left|right|auto",
                                    "Who moves first; by default, whose turn it is if Left began");
constexpr Parameter kHints = flag("--hints", "Always mark the result of each of your moves");
constexpr Parameter kSwap =
    flag("--swap", "In Hex, the second player may take over the first stone");

constexpr Parameter kThinkingTime =
    option("--time-limit", "TIME", "For each search of a large board; by default, 10s");

class Console {
 public:
  Console(const PositionSource& source, play::Match match, const Arguments& arguments)
      : solver_(source.solver.get()),
        oracle_(source.oracle()),
        notation_(oracle_.game()),
        match_(std::move(match)),
        arguments_(arguments) {}

  void run() {
    help();
    advance();
    prompt(arguments_, [&](std::string_view line) { return obey(line); });
  }

 private:
  void help() const {
    const Game& game = oracle_.game();
    print_line(fmt::format("{}. Type {}, or hint, undo, help or quit.", title(game.spec()),
                           Notation(game).how_to_move()));
  }

  /// The oracle, with all its time before it.
  const Oracle& prepared_oracle() const {
    if (solver_ != nullptr) solver_->prepare(match_.now().position);
    return oracle_;
  }

  void draw(bool with_hints) const {
    const auto& [position, mover, person] = match_.now();
    const std::string who =
        oracle_.game().structure().impartial ? "" : ", as " + player_name(oracle_.game(), person);
    Panel panel{match_.result() ? "The game is over"
                                : "Your move" + who + (match_.may_swap() ? "; or swap" : ""),
                {}};
    try {
      if (with_hints && !match_.result()) panel = panel_for(prepared_oracle(), position, mover);
    } catch (const Stopped&) {
      print_line("The search found no hints in time.");
    }
    print("\n" + draw_in_text(oracle_.game(), position, {panel}));
  }

  void advance() {
    while (!match_.result() && !match_.persons_turn()) {
      const Position before = match_.now().position;
      const auto [choice, is_guess] = match_.reply(prepared_oracle());
      print_line(choice ? "posdb plays " + notation_.spell(before, choice->move)
                        : "posdb swaps, and takes over your stone");
      if (is_guess) print_line(play::kGuess);
      if (choice && choice->may_stall) print_line(play::kMayStall);
    }
    draw(arguments_.has(kHints));
    if (match_.has_repeated()) print_line("This position has come before.");
    if (const std::optional<Result> result = match_.result()) {
      constexpr std::array kEndings = {"posdb wins", "It is a draw", "You win"};
      print_line(fmt::format("{}. Type undo or quit.", kEndings[1 + static_cast<int>(*result)]));
    }
  }

  /// Returns whether to go on. A slash tells a command from a move of the same name.
  bool obey(std::string_view line) {
    const std::string command = notation_.names_move(line) ? "" : to_lower(trim(line, "/"));
    const Request request = line.empty() ? Request::Help : request_named(command);
    if (request == Request::Quit) return false;
    if (request == Request::Help) {
      help();
    } else if (request == Request::Hint) {
      draw(true);
    } else {
      request == Request::Undo ? match_.undo() : act(command, line);
      advance();
    }
    return true;
  }

  void act(std::string_view command, std::string_view line) {
    if (match_.result()) throw InputError("the game is over");
    if (command == "swap") return match_.swap();
    // Here a column may be a capital too.
    const std::string move =
        oracle_.game().structure().has_gravity ? to_lower(line) : std::string(line);
    match_.play(notation_.parse_move(match_.now().position, match_.now().mover, move));
  }

  Solver* solver_;
  const Oracle& oracle_;
  Notation notation_;
  play::Match match_;
  const Arguments& arguments_;
};

/// The path of a table may start as an expression does, even if the file is missing.
bool names_sum(const std::string& word) {
  std::error_code ignored;
  return is_expression(word) && !has_any(word.substr(0, 1), "./~") && !word.ends_with(".posdb") &&
         !std::filesystem::exists(word, ignored);
}

int run_sum(const Arguments& arguments, ToMove first, ToMove person) {
  check_options_suit_expression(arguments);
  if (arguments.has(kSwap)) throw UsageError("--swap is for Hex, not a sum");
  const auto side = [](ToMove given) { return given == ToMove::Right ? Side::Right : Side::Left; };
  play_sum(arguments, arguments[kPlayed],
           {side(first), side(person == ToMove::Auto ? first : person), arguments.has(kHints),
            arguments.parsed(kThinkingTime, parse_seconds).value_or(HUGE_VAL)});
  return kDone;
}

int run(const Arguments& arguments) {
  const ToMove first = arguments.parsed(kFirst, parse_to_move).value_or(ToMove::Auto);
  const ToMove person = arguments.parsed(kAs, parse_to_move).value_or(first);
  if (names_sum(arguments[kPlayed])) return run_sum(arguments, first, person);
  const PositionSource source = read_position_source(arguments, /*whole_game=*/true);
  const Game& game = source.oracle().game();
  const Position& position = source.position;
  const Side begins = mover(first, game, position, source.mover);
  play::Match match(game, {position, begins, mover(person, game, position, source.mover)},
                    arguments.has(kSwap));
  if (source.solver) {
    source.solver->options().seconds =
        arguments.parsed(kThinkingTime, parse_seconds).value_or(play::kUsualSeconds);
    supervise_solver(arguments.without(kThinkingTime), source.solver.get(), position, [] {});
  }
  Console(source, std::move(match), arguments).run();
  return kDone;
}

}  // namespace

Command describe() {
  return {"play",
          "Play against perfect play, in the terminal",
          "posdb play 'hex:5x5' --as right --swap",
          {kPlayed, kPosition, kAs, kFirst, kHints, kSwap, kMisere, kGraphFormat, kThreads, kMemory,
           kThinkingTime, kQuiet},
          run};
}

}  // namespace posdb::cli::play_command
