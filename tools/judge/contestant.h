#pragma once

#include "formats/notation/claim.h"
#include "tools/judge/child_process.h"

namespace posdb::judge {

/// Another solver, as a program that is asked about one position at a time in the line protocol.
class Contestant {
 public:
  /// `timeout` is in seconds, for each position.
  Contestant(std::string command, double timeout, const Notation& notation,
             const JobControl& control);
  virtual ~Contestant() = default;

  /// Throws NoAnswer. The program is started when need be.
  Claim ask(const Position& position, Side mover);
  /// Ends the program, so that nothing it was about to say is taken for its next answer.
  void dismiss() { process_.reset(); }

 protected:
  using Clock = std::chrono::steady_clock;

  static double seconds_since(Clock::time_point began) {
    return std::chrono::duration<double>(Clock::now() - began).count();
  }
  const Notation& notation() const { return notation_; }
  void send(std::string_view line) { process_->send(line, deadline_); }
  std::string receive() { return process_->receive(deadline_); }

 private:
  virtual Claim converse(const Position& position, Side mover);

  std::string command_;
  std::chrono::duration<double> timeout_;
  const Notation& notation_;
  const JobControl& control_;
  std::optional<ChildProcess> process_;
  ChildProcess::Deadline deadline_;
};

}  // namespace posdb::judge
