#include "tools/play/gtp_engine.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "formats/notation/sgf.h"
#include "formats/picture/terminal.h"
#include "formats/text/fields.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "generator/families/registry.h"
#include "tools/play/player.h"

namespace posdb::play {
namespace {

constexpr std::string_view kAnalyses =
    "plist/Winning moves/posdb-winning-moves %m\n"
    "pspairs/Result of each move/posdb-move-results %m\n"
    "string/Winner/dfpn-solve-state %m\n"
    "param/Swap rule/param_game";

}  // namespace

std::span<const GtpEngine::Command> GtpEngine::commands() {
  using Text = std::string;
  static constexpr auto kCommands = std::to_array<Command>({
      {"protocol_version", 0, 0, [](GtpEngine&, Words) -> Text { return "2"; }},
      {"name", 0, 0, [](GtpEngine&, Words) -> Text { return "posdb"; }},
      {"version", 0, 0, [](GtpEngine& engine, Words) { return engine.options_.version; }},
      {"known_command", 1, 1,
       [](GtpEngine&, Words words) -> Text {
         return std::ranges::count(commands(), words[0], &Command::name) > 0 ? "true" : "false";
       }},
      {"list_commands", 0, 0,
       [](GtpEngine&, Words) {
         Text names;
         for (const Command& command : commands()) names.append(command.name).append("\n");
         return names;
       }},
      {"quit", 0, 0,
       [](GtpEngine& engine, Words) {
         engine.has_quit_ = true;
         return Text();
       }},
      {"boardsize", 1, 2,
       [](GtpEngine& engine, Words words) {
         engine.set_board({parse_size(words.front(), "the width", 1, kMaxBoardSide),
                           parse_size(words.back(), "the height", 1, kMaxBoardSide)});
         return Text();
       }},
      {"clear_board", 0, 0,
       [](GtpEngine& engine, Words) {
         engine.history_ = {{engine.game_->start()}};
         return Text();
       }},
      {"play", 2, 2,
       [](GtpEngine& engine, Words words) {
         engine.play(engine.turn_of(words), words[1]);
         return Text();
       }},
      {"loadsgf", 1, kMaxFields,
       [](GtpEngine& engine, Words words) {
         engine.load(words);
         return Text();
       }},
      {"undo", 0, 0,
       [](GtpEngine& engine, Words) {
         if (engine.history_.size() == 1) throw InputError("cannot undo");
         engine.history_.pop_back();
         return Text();
       }},
      {"genmove", 1, 1,
       [](GtpEngine& engine, Words words) {
         const Side side = engine.turn_of(words);
         Text move = engine.choose(side);
         engine.play(side, move);
         return move;
       }},
      {"reg_genmove", 1, 1,
       [](GtpEngine& engine, Words words) { return engine.choose(engine.turn_of(words)); }},
      {"showboard", 0, 0,
       [](GtpEngine& engine, Words) {
         return draw_in_text(*engine.game_, engine.position(), {Panel{}});
       }},
      {"final_score", 0, 0,
       [](GtpEngine& engine, Words) -> Text {
         const auto ending = engine.game_->rules().ending(engine.position());
         if (!ending) throw InputError("cannot score: the game is not over");
         return ending == Outcome::L ? "B+" : "W+";
       }},
      {"time_left", 0, 3, [](GtpEngine&, Words) { return Text(); }},
      {"time_settings", 0, 3, [](GtpEngine&, Words) { return Text(); }},
      {"param_game", 0, 2, [](GtpEngine& engine, Words words) { return engine.parameters(words); }},
      {"hexgui-analyze_commands", 0, 0, [](GtpEngine&, Words) { return Text(kAnalyses); }},
      {"dfpn-solve-state", 0, 1,
       [](GtpEngine& engine, Words words) { return engine.winner(engine.turn_of(words)); }},
      {"dfpn-solver-find-winning", 0, 1,
       [](GtpEngine& engine, Words words) { return engine.marks(engine.turn_of(words), true); }},
      {"posdb-winning-moves", 0, 1,
       [](GtpEngine& engine, Words words) { return engine.marks(engine.turn_of(words), true); }},
      {"posdb-move-results", 0, 1,
       [](GtpEngine& engine, Words words) { return engine.marks(engine.turn_of(words), false); }},
  });
  return kCommands;
}

GtpEngine::GtpEngine(std::vector<std::shared_ptr<const TableReader>> tables, Options options)
    : tables_(std::move(tables)), options_(std::move(options)) {
  for (const auto& table : tables_) {
    const Header& header = table->header();
    if (header.game.rules != "hex" || (header.root != table->game().start() && !table->is_book()))
      throw InputError(table->container().name() + ": is not a whole table of Hex");
    if (table == tables_[0]) options_.misere |= header.game.misere;
    if (header.game.misere != options_.misere)
      throw InputError(table->container().name() + ": normal and misère play cannot be mixed");
  }
  set_board(tables_.empty() ? Board{5, 5} : tables_[0]->game().spec().board);
}

std::string GtpEngine::respond(std::string_view line) {
  const std::string text = to_lower(line.substr(0, line.find('#')));
  std::vector<std::string_view> all = words(text);
  if (all.empty()) return "";
  const std::string_view number = all_digits(all[0]) ? all[0] : "";
  const Words given = Words(all).subspan(number.empty() ? 0 : 1);
  try {
    const auto command =
        std::ranges::find(commands(), given.empty() ? "" : given[0], &Command::name);
    if (command == commands().end()) throw InputError("unknown command");
    if (given.size() <= command->least_words || given.size() > command->most_words + 1)
      throw InputError("wrong number of arguments");
    // A file's name keeps its case.
    for (std::size_t i = all.size() - given.size() + 1;
         command->name == "loadsgf" && i < all.size(); ++i)
      all[i] = line.substr(all[i].data() - text.data(), all[i].size());
    std::string reply = command->run(*this, given.subspan(1));
    if (reply.ends_with('\n')) reply.pop_back();
    return fmt::format("={} {}\n\n", number, reply);
  } catch (const Stopped&) {
    return fmt::format("?{} the search found no answer in time\n\n", number);
  } catch (const Error& error) {
    return fmt::format("?{} {}\n\n", number, printable(error.what()));
  }
}

/// Programs differ on swap-pieces: in Benzene the stone stays and the swapper's colour moves next,
/// and elsewhere it is mirrored and the other colour does. So the colour that is named tells which.
Side GtpEngine::turn_of(Words words) {
  Stage& now = history_.back();
  if (words.empty()) return now.mover ? *now.mover : game_->rules().side_to_move(now.position);
  if (!is_among(words[0], {"b", "black", "w", "white"}))
    throw InputError(quote(words[0]) + " is not black or white");
  const Side side = words[0][0] == 'b' ? Side::Left : Side::Right;
  if (now.after_swap && std::ranges::count(now.position, stone(side)) == 1)
    now.position = swap_pieces(game_->spec().board, now.position);
  return side;
}

/// FILE, and perhaps how many of its moves to play.
void GtpEngine::load(Words words) {
  const std::optional<int> moves = words.size() > 1 ? parse_natural(words.back()) : std::nullopt;
  const std::string_view last = words[words.size() - (moves ? 2 : 1)];
  const std::string path(words[0].data(), last.data() + last.size());
  LineReader in = options_.open(std::string(trim(path, "\"")));
  std::vector<Stage> stages;
  const auto keep = [&](const GameRecord& now) {
    if (!moves || std::ssize(stages) <= *moves) stages.push_back({now.position, now.mover});
  };
  const GameRecord record = read_sgf(in, keep);
  keep(record);
  set_board(record.board);
  history_ = std::move(stages);
}

void GtpEngine::set_board(Board board) {
  const auto board_of = [](const auto& table) { return table->game().spec().board; };
  const auto table = std::ranges::find(tables_, board, board_of);

  game_ =
      parse_game(fmt::format("hex:{}x{}", board.columns, board.rows), {.misere = options_.misere});
  history_ = {{game_->start()}};
  table_ = table == tables_.end() ? nullptr : *table;
}

/// A solver lasts as long as its board is in use, and with it any table that it has made.
const Oracle& GtpEngine::oracle(std::optional<double> seconds) {
  if (table_ && !table_->is_book()) return *table_;
  if (!solver_ || !solver_->game().spec().same_game(game_->spec()))
    solver_.emplace(game_, Solver::Options{.method = options_.method,
                                           .whole_game = true,
                                           .resources = options_.resources,
                                           .book = table_.get()});
  constexpr int kSmall = 36;
  solver_->options().seconds = seconds;
  solver_->prepare(game_->sites() <= kSmall ? game_->start() : position());
  return solver_->oracle();
}

/// Set-up stones come this way too, so neither turns nor the end of the game are minded.
void GtpEngine::play(Side side, std::string_view move) {
  if (is_among(move, {"resign", "forfeit"})) return;  // No move, so nothing for `undo`.
  Stage stage{position()};
  Position& next = stage.position;
  const Board board = game_->spec().board;
  if (is_among(move, {"swap-pieces", "swap-sides", "swap"})) {
    if (game_->encoder().stones(next) != 1)
      throw InputError("illegal move: a swap must follow the first stone");
    stage.after_swap =
        move != "swap-sides" && swap_pieces_ == "auto" && board.columns == board.rows;
    if (stage.after_swap || (move != "swap-sides" && swap_pieces_ == "mirror"))
      next = swap_pieces(board, next);
  } else if (move == "pass") {
    stage.mover = opponent(side);
  } else {
    const std::optional<int> cell = Notation(*game_).site_named(move);
    if (!cell || next[*cell] != kEmpty)
      throw InputError(cell ? "illegal move: the cell is taken"
                            : "illegal move: the board has no such cell");
    next[*cell] = stone(side);
  }
  history_.push_back(std::move(stage));
}

std::string GtpEngine::choose(Side side) {
  const Board board = game_->spec().board;
  if (game_->rules().ending(position())) return "resign";
  const Oracle& judge = oracle(options_.seconds.value_or(kUsualSeconds));
  const bool may_swap = options_.swap_rule && history_.size() == 2 &&
                        game_->encoder().stones(position()) == 1 &&
                        std::ranges::count(position(), stone(opponent(side))) == 1;
  const auto said = [&](std::string move, bool is_guess) {
    if (is_guess) options_.notify(fmt::format("{}: {}", move, kGuess));
    return move;
  };
  const SwapChoice decision = may_swap ? choose_swap(judge, position(), side) : SwapChoice{};
  if (decision.swaps)
    return said(board.columns == board.rows ? "swap-pieces" : "swap-sides", decision.is_guess);
  const bool may_be_swapped =
      options_.swap_rule && history_.size() == 1 && position() == game_->start();
  const Choice choice = may_be_swapped ? choose_opening(judge, side)
                                       : posdb::play::choose(judge, position(), side).value();
  return said(game_->spec().names[choice.move.site()], choice.is_guess || decision.is_guess);
}

std::string GtpEngine::marks(Side side, bool winning_only) {
  std::string cells;
  for (const auto& [move, result] : options(oracle(options_.seconds), position(), side)) {
    if (winning_only && result != Result::Win) continue;
    cells.append(game_->spec().names[move.site()]).append(" ");
    if (!winning_only) cells += result == Result::Win ? "W " : "L ";
  }
  return std::string(trim(cells));
}

std::string GtpEngine::winner(Side mover) {
  const bool mover_wins = oracle(options_.seconds).result(position(), mover) == Result::Win;
  return mover_wins == (mover == Side::Left) ? "black" : "white";
}

std::string GtpEngine::parameters(Words words) {
  if (words.empty())
    return fmt::format("\n[bool] allow_swap {:d}\n[list/auto/mirror/keep] swap_pieces {}",
                       options_.swap_rule, swap_pieces_);
  if (words[0] == "swap_pieces" && is_among(words.back(), {"auto", "mirror", "keep"})) {
    swap_pieces_ = words.back();
    return "";
  }
  if (words[0] != "allow_swap" || !is_among(words.back(), {"0", "1"}))
    throw InputError(
        "the parameters are allow_swap, 0 or 1, and swap_pieces, auto, mirror or keep");
  options_.swap_rule = words.back() == "1";
  return "";
}

}  // namespace posdb::play
