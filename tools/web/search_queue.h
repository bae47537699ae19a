#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "tools/play/analysis.h"
#include "tools/play/player.h"

namespace posdb::web {

/// Searches one game for many visitors, on a thread of its own. They take turns of a tenth of a
/// second, and share one solver, and so its memory and all that it has proved.
///
/// No call waits for the search: it gives what is known, and the caller asks again. A visitor has
/// one position at a time, and gets turns only while they keep asking. Positions must be legal.
/// Thread-safe.
class SearchQueue {
 public:
  /// The book may be null, and must outlive it. The engine thinks about a move for `seconds`.
  SearchQueue(GamePtr game, const Oracle* book, double seconds, std::size_t memory);

  play::Analysis analyse(const std::string& visitor, const Position& position, Side mover,
                         play::Analysis::Moves moves);

  /// The engine's move; nothing while it thinks. There must be a move.
  std::optional<play::Choice> choose(const std::string& visitor, const Position& position,
                                     Side mover);

 private:
  using Clock = std::chrono::steady_clock;

  /// What the search changes. It works on a copy, with no lock held.
  struct Findings {
    play::Analysis analysis;
    std::optional<play::Choice> choice;
    std::exception_ptr failure;
  };

  struct Job {
    std::string visitor;
    Findings findings;
    Clock::time_point last_asked;
    std::optional<Clock::time_point> move_due;  ///< If a move has been asked for.
  };

  /// The visitor's job, which is new if it was for another position. Throws what its search threw.
  Job& renew(const std::string& visitor, const Position& position, Side mover,
             play::Analysis::Moves moves);
  /// Forgets those who asked longest ago, so that the jobs take little memory.
  void trim();
  static bool wants_turn(const Job& job);

  void work(const std::stop_token& stop);
  void take_turn(Findings& findings, std::optional<Clock::time_point> move_due);
  play::Choice think(const play::Analysis& analysis, double seconds);

  GamePtr game_;
  Solver::Options options_;
  double seconds_;
  std::optional<Solver> solver_;  ///< Only the worker touches it.

  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::list<std::shared_ptr<Job>> jobs_;  ///< In the order of their next turns.
  std::jthread worker_;
};

}  // namespace posdb::web
