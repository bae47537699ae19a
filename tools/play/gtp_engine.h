#pragma once

#include <functional>
#include <optional>
#include <span>

#include "formats/table/table_reader.h"
#include "formats/text/line_reader.h"
#include "solver/runtime/resources.h"
#include "solver/solve.h"

namespace posdb::play {

/// A Hex engine that speaks the Go Text Protocol, as HexGui does. Not thread-safe.
class GtpEngine {
 public:
  struct Options {
    std::string version;
    bool swap_rule = false;
    bool misere = false;           ///< For boards that it solves itself.
    Method method = Method::Auto;  ///< Likewise.
    /// For each command that searches. With none, a move takes the usual time, and an analysis what
    /// it needs.
    std::optional<double> seconds;
    Resources resources;
    /// Opens the file that `loadsgf` names.
    std::function<LineReader(const std::string&)> open = LineReader::from_file;
    /// Told of a move that is a guess. The protocol's replies have no room for that.
    std::function<void(const std::string&)> notify = [](const std::string& /*news*/) {};
  };

  /// Throws InputError unless each table is of a whole game of Hex, or a book of Hex.
  GtpEngine(std::vector<std::shared_ptr<const TableReader>> tables, Options options);

  /// The whole reply to a line; nothing for one that is blank.
  std::string respond(std::string_view line);
  bool has_quit() const { return has_quit_; }

 private:
  using Words = std::span<const std::string_view>;

  struct Command {
    std::string_view name;
    std::size_t least_words;
    std::size_t most_words;
    std::string (*run)(GtpEngine&, Words);
  };

  struct Stage {
    Position position;
    std::optional<Side> mover;  ///< Where the stones do not tell.
    bool after_swap = false;    ///< Of pieces; see `turn_of`.
  };

  static std::span<const Command> commands();

  const Position& position() const { return history_.back().position; }
  const Oracle& oracle(std::optional<double> seconds);
  Side turn_of(Words words);

  void set_board(Board board);
  void load(Words words);
  void play(Side side, std::string_view move);
  std::string choose(Side side);
  std::string marks(Side side, bool winning_only);
  std::string winner(Side mover);
  std::string parameters(Words words);

  std::vector<std::shared_ptr<const TableReader>> tables_;
  Options options_;
  GamePtr game_;
  std::shared_ptr<const TableReader> table_;  ///< For this board, if there is one.
  std::optional<Solver> solver_;
  std::vector<Stage> history_;
  std::string swap_pieces_ = "auto";  ///< Or mirror, or keep.
  bool has_quit_ = false;
};

}  // namespace posdb::play
