#pragma once

#include "tools/play/player.h"

namespace posdb::play {

/// A game between a person and the engine. Under the swap rule, whoever moves second may instead
/// take over the side that has just moved.
class Match {
 public:
  struct Stage {
    Position position;
    Side mover;
    Side person;
  };

  struct Reply {
    std::optional<Choice> choice;  ///< Nothing for a swap.
    bool is_guess = false;         ///< Whether the move is one, or the choice to swap or not.
  };

  /// Throws InputError if the position is illegal, or the swap rule does not suit it.
  Match(const Game& game, Stage first, bool swap_rule);

  const Stage& now() const { return stages_.back(); }
  bool persons_turn() const { return now().mover == now().person; }
  bool may_swap() const { return swap_rule_ && stages_.size() == 2; }
  /// Whether the position has come before with the same mover, which ends the game in a draw.
  bool has_repeated() const;
  /// The person's, once play is over.
  std::optional<Result> result() const;

  /// The move must be legal.
  void play(const Move& move) {
    stages_.push_back({after(now().position, move), opponent(now().mover), now().person});
  }
  /// Throws InputError unless `may_swap`.
  void swap();
  /// The engine's turn.
  Reply reply(const Oracle& oracle);
  /// Goes back to the person's last turn. Throws InputError if there was none.
  void undo();

 private:
  const Game& game_;
  bool swap_rule_;
  std::vector<Stage> stages_;
};

}  // namespace posdb::play
