#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/runtime/job_control.h"
#include "tools/judge/fault.h"
#include "tools/judge/process_tree.h"
#include "tools/judge/usage.h"

namespace posdb::judge {

/// In seconds, for each task.
struct Limits {
  double timeout;  ///< On the clock. It holds for a program's start too.
  std::optional<double> processor;
};

/// A shell command that is spoken to in lines. It and all that it starts are killed with this
/// object.
class ChildProcess {
 public:
  /// `settings` are NAME=VALUE, for its environment.
  ChildProcess(const std::string& command, std::vector<std::string> settings, Limits limits,
               const JobControl& control);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Starts the clock again.
  void begin_task();
  Usage task_usage() const { return meter_->read(); }
  /// The seconds until it first read its input, once it has. The task's clock started again then.
  std::optional<double> start_up() const { return start_up_; }

  // These throw NoAnswer or Stopped; and InputError if the shell cannot run the command.

  void send(std::string_view line);
  std::string receive();
  /// Throws NoAnswer if that is past the limit on processor time.
  void check_within_limit(const Usage& usage) const;

 private:
  void await(short event);
  [[noreturn]] void throw_why_it_ended();

  std::string command_;
  Limits limits_;
  const JobControl& control_;
  std::optional<ProcessTree> processes_;
  int socket_ = -1;
  std::string held_;
  std::optional<UsageMeter> meter_;
  double next_reading_ = 0;  ///< In seconds into the task.
  std::optional<double> start_up_;
};

}  // namespace posdb::judge
