#pragma once

#include "formats/notation/claim.h"
#include "tools/judge/child_process.h"
#include "tools/judge/game_setting.h"
#include "tools/judge/question.h"

namespace posdb::judge {

/// How a position is given to a solver.
enum class Send : std::uint8_t { Board, Moves };

/// "board" or "moves". Throws InputError.
Send parse_send(std::string_view text);

/// What every solver of a run is held to.
struct Terms {
  Limits limits;  ///< For each position.
  Send send = Send::Board;
};

/// Another solver, as a program that is asked about one position at a time in the line protocol.
class Contestant {
 public:
  Contestant(std::string command, Terms terms, const Notation& notation, GameSetting& game,
             const JobControl& control);
  virtual ~Contestant() = default;

  /// Throws NoAnswer. The program is started when need be.
  Claim ask(const Question& question);
  /// What the last question cost, if it was answered or ran out of time.
  const std::optional<Usage>& usage() const { return usage_; }
  /// The seconds that the program first took to start.
  std::optional<double> start_up() const { return start_up_; }
  /// Ends the program, so that nothing it was about to say is taken for its next answer.
  void kill_process() { process_.reset(); }

 protected:
  const Notation& notation() const { return notation_; }
  ChildProcess& process() { return *process_; }

 private:
  virtual Claim exchange_messages(const Question& question);

  std::string command_;
  Terms terms_;
  const Notation& notation_;
  GameSetting& game_;
  const JobControl& control_;
  std::optional<ChildProcess> process_;
  std::optional<Usage> usage_;
  std::optional<double> start_up_;
};

}  // namespace posdb::judge
