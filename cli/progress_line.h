#pragma once

#include <string>

#include "solver/runtime/job_control.h"

namespace posdb::cli {

/// A job's progress on standard error: one line that is drawn over and over, and wiped at the end.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(const JobControl::Progress& progress, double seconds);

 private:
  std::string_view phase_;
  double phase_began_ = 0;
  double share_ = 0;
  double expected_end_ = 0;
};

}  // namespace posdb::cli
