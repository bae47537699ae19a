#pragma once

#include "formats/notation/claim.h"
#include "tools/judge/child_process.h"

namespace posdb::judge {

/// Another solver, as a program that is asked about one position at a time.
class Contestant {
 public:
  enum class Protocol : std::uint8_t { Lines, Gtp };

  /// `timeout` is in seconds, for each position. Throws InputError for GTP in any game but Hex.
  Contestant(std::string command, Protocol protocol, double timeout, const Notation& notation,
             const JobControl& control);

  /// Throws NoAnswer. The program is started when need be.
  Claim ask(const Position& position, Side mover);

  /// Ends the program, so that nothing it was about to say is taken for its next answer.
  void dismiss() { process_.reset(); }

 private:
  Claim ask_in_lines(const Position& position, Side mover);
  Claim ask_in_gtp(const Position& position, Side mover);
  /// The text of a success, or nothing for a failure.
  std::optional<std::string> try_gtp(const std::string& command);
  std::string gtp(const std::string& command);

  std::string command_;
  Protocol protocol_;
  std::chrono::duration<double> timeout_;
  const Notation& notation_;
  const JobControl& control_;
  std::optional<ChildProcess> process_;
  ChildProcess::Deadline deadline_;
};

}  // namespace posdb::judge
