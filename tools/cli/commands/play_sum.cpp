#include "tools/cli/commands/play_sum.h"

#include <fmt/format.h>

#include "formats/notation/value_text.h"
#include "formats/picture/terminal.h"
#include "formats/text/sizes.h"
#include "solver/value/calculator.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/prompt.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::play_command {
namespace {

using value::SumMove;

/// Opens brackets, so that each game within them is a component.
void add_components(Values& values, Term term, bool negated, std::vector<Term>& components) {
  term.negated ^= negated;
  if (negated) term.value = values.negative(term.value);
  for (const Term& part : term.parts) add_components(values, part, term.negated, components);
  if (term.parts.empty()) components.push_back(std::move(term));
}

class SumConsole {
 public:
  SumConsole(value::Calculator& calculator, const Expression& sum, const SumOptions& options)
      : calculator_(calculator), values_(calculator.values()), options_(options) {
    now_.value = sum.value;
    for (const Term& term : sum.terms) add_components(values_, term, false, now_.terms);
  }

  void begin() {
    help();
    options_.first == options_.person ? draw(options_.always_hints) : reply();
  }

  /// Returns whether to go on.
  bool obey(std::string_view line) {
    const Request request = line.empty() ? Request::Help : request_named(to_lower(trim(line, "/")));
    if (request == Request::Help) help();
    if (request == Request::Hint) draw(true);
    if (request == Request::Undo) undo();
    if (request == Request::Move) {
      const SumMove move = parse_move(line);
      earlier_.push_back(now_);
      make(move);
      reply();
    }
    return request != Request::Quit;
  }

 private:
  static void help() {
    print_line(
        "A sum: move in any one component, and who cannot move loses. Type its number, and then a "
        "move in its game or its new value; or hint, undo, help or quit.");
  }

  void make(const SumMove& move) {
    now_.terms[move.term] = move.next;
    now_.value = move.total;
  }

  void reply() {
    const std::vector<SumMove> moves = calculator_.moves(now_, opponent(options_.person));
    has_won_ = moves.empty();
    if (!has_won_) {
      const auto winning = std::ranges::find_if(moves, &SumMove::wins);
      const SumMove& chosen = winning == moves.end() ? moves.front() : *winning;
      print_line("posdb plays " + chosen.str());
      make(chosen);
    }
    draw(options_.always_hints);
  }

  void undo() {
    if (earlier_.empty()) throw InputError("there is no move to take back");
    now_ = std::move(earlier_.back());
    earlier_.pop_back();
    has_won_ = false;
    draw(options_.always_hints);
  }

  std::vector<SumMove> persons_moves() {
    return has_won_ ? std::vector<SumMove>{} : calculator_.moves(now_, options_.person);
  }

  /// The side whose moves the person has in a component's game.
  Side side_in(const Term& term) const {
    return term.negated ? opponent(options_.person) : options_.person;
  }

  SumMove parse_move(std::string_view line) {
    const std::vector<SumMove> moves = persons_moves();
    if (moves.empty()) throw InputError("the game is over");
    const std::size_t gap = line.find_first_of(": \t");
    if (gap == std::string_view::npos)
      throw InputError("type a component's number and a move in it, as in " + moves[0].str());
    const std::size_t chosen =
        parse_size(line.substr(0, gap), "the component", 1, static_cast<int>(now_.terms.size())) -
        1;
    const Term& term = now_.terms[chosen];
    const std::string_view text = trim(line.substr(gap), ": \t");
    std::string wanted;
    if (term.game) {
      const Notation notation(*term.game);
      wanted =
          notation.spell(term.position, notation.parse_move(term.position, side_in(term), text));
    } else {
      wanted = spell(values_, calculator_.evaluate(text).value);
    }
    for (const SumMove& move : moves) {
      if (move.term == chosen && move.name == wanted) return move;
    }
    throw InputError(fmt::format("{} has no move to {} in {}", name(options_.person), wanted,
                                 spell(values_, values_.options(term.value))));
  }

  void draw_component(std::size_t i, bool with_value) {
    const Term& term = now_.terms[i];
    if (!term.game) {
      const std::string value = spell(values_, term.value);
      const std::string form = spell(values_, values_.options(term.value));
      return print_line(fmt::format("\n{}: {}{}", i + 1, value, form == value ? "" : " = " + form));
    }
    const Game& game = *term.game;
    std::string caption =
        fmt::format("{}: {}{}", i + 1, term.negated ? "minus " : "", game.spec().name);
    if (!game.structure().impartial)
      caption += ", where you move as " + player_name(game, side_in(term));
    if (with_value) caption += "; its value is " + spell(values_, term.value);
    print("\n" + draw_in_text(game, term.position, {Panel{caption}}));
  }

  void draw(bool with_hints) {
    for (std::size_t i = 0; i < now_.terms.size(); ++i) draw_component(i, with_hints);
    const std::vector<SumMove> moves = persons_moves();
    if (moves.empty())
      return print_line(
          fmt::format("\n{}. Type undo or quit.", has_won_ ? "You win" : "posdb wins"));
    print_line(fmt::format("\nYour move, as {}", name(options_.person)));
    if (!with_hints) return;
    std::string winning;
    for (const SumMove& move : moves) winning += move.wins ? "  " + move.str() : "";
    print_line(fmt::format("The sum is {}. {}", spell(values_, now_.value),
                           winning.empty() ? "Every move loses." : "You win by" + winning));
  }

  value::Calculator& calculator_;
  Values& values_;
  SumOptions options_;
  Expression now_;
  std::vector<Expression> earlier_;  ///< What the person has moved from.
  bool has_won_ = false;             ///< Whether posdb is to move, and cannot.
};

}  // namespace

Request request_named(std::string_view word) {
  if (is_among(word, {"quit", "q", "exit", "resign"})) return Request::Quit;
  if (is_among(word, {"help", "?"})) return Request::Help;
  if (is_among(word, {"hint", "hints", "h"})) return Request::Hint;
  return is_among(word, {"undo", "u"}) ? Request::Undo : Request::Move;
}

void play_sum(const Arguments& arguments, std::string_view expression, const SumOptions& options) {
  try {
    run_job(read_resources(arguments), [&](MemoryBudget& budget, JobControl& whole) {
      JobControl turn(whole, options.seconds);
      value::Calculator calculator(budget.room(), turn, thread_count());
      SumConsole console(calculator, calculator.evaluate(expression, read_game_options(arguments)),
                         options);
      console.begin();
      prompt(arguments, [&](std::string_view line) {
        turn.allow(options.seconds);
        return console.obey(line);
      });
    });
  } catch (const Stopped&) {
    throw Stopped("stopped by the time limit, before the values of the sum were found");
  }
}

}  // namespace posdb::cli::play_command
