#pragma once

#include <cstdint>
#include <string_view>

#include "solver/runtime/job_control.h"

namespace posdb::cli {

/// A job's progress on standard error: a bar that is drawn over and over and wiped at the end, or
/// now and then a line of JSON.
class ProgressLine {
 public:
  enum class Style : std::uint8_t { None, Bar, Json };

  explicit ProgressLine(Style style) : style_(style) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(const Progress& progress, double seconds);
  void announce(std::string_view news) const;
  void finish(double seconds);

 private:
  void draw(double seconds) const;
  void log(double seconds);
  std::optional<double> seconds_left(double seconds) const;

  Style style_;
  std::string_view phase_;
  std::optional<double> share_;
  double first_share_ = 0;  ///< A job that resumes starts part of the way through.
  double first_share_at_ = 0;
  double expected_end_ = 0;
  double next_log_ = 0;
};

}  // namespace posdb::cli
