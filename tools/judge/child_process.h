#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "solver/runtime/job_control.h"

namespace posdb::judge {

/// How another solver can fail.
enum class Fault : std::uint8_t { WrongResult, BadMove, Hang, Crash, Nonsense };

/// Thrown when a solver gives no usable answer.
struct NoAnswer {
  Fault fault;
  std::string detail;
};

/// A shell command that is spoken to in lines. It and all that it starts are killed with this
/// object.
class ChildProcess {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  /// `settings` are NAME=VALUE, for its environment.
  ChildProcess(const std::string& command, std::vector<std::string> settings,
               const JobControl& control);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // These throw NoAnswer or Stopped; and InputError if the shell cannot run the command.

  void send(std::string_view line, Deadline deadline);
  std::string receive(Deadline deadline);

 private:
  void await(short event, Deadline deadline) const;
  [[noreturn]] void mourn() const;

  std::string command_;
  const JobControl& control_;
  pid_t pid_ = 0;
  int socket_ = -1;
  std::string held_;
};

}  // namespace posdb::judge
