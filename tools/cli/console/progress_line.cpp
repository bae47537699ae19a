#include "tools/cli/console/progress_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "formats/text/json.h"
#include "formats/text/units.h"
#include "solver/runtime/machine.h"
#include "tools/cli/console/console.h"

namespace posdb::cli {
namespace {

constexpr const char* kWipe = "\r\x1b[K";

void write_line(const Json& line) { std::fputs((on_one_line(line) + "\n").c_str(), stderr); }

double rounded(double number, int decimals = 3) {
  return std::round(std::pow(10, decimals) * number) / std::pow(10, decimals);
}

/// Enough decimals to see the share move, in a job that takes weeks.
int decimals_for(double share) {
  return static_cast<int>(std::clamp(3 - std::log10(share), 3.0, 12.0));
}

}  // namespace

ProgressLine::~ProgressLine() {
  if (style_ == Style::Bar && !phase_.empty()) std::fputs(kWipe, stderr);
}

void ProgressLine::show(const Progress& progress, double seconds) {
  if (progress.phase != phase_) {
    phase_ = progress.phase;
    share_.reset();
    expected_end_ = next_log_ = 0;
  }
  if (progress.share && !share_) {
    share_ = first_share_ = *progress.share;
    first_share_at_ = seconds;
  }
  if (progress.share > share_) {
    share_ = std::min(*progress.share, 1.0);
    constexpr double kEnoughToJudge = 0.02;
    const double gained = *share_ - first_share_;
    if (gained > kEnoughToJudge)
      expected_end_ = seconds + (1 - *share_) * (seconds - first_share_at_) / gained;
  }
  if (style_ == Style::Bar) draw(seconds);
  if (style_ == Style::Json && seconds >= next_log_) log(seconds);
}

std::optional<double> ProgressLine::seconds_left(double seconds) const {
  return expected_end_ > seconds ? std::optional(expected_end_ - seconds) : std::nullopt;
}

void ProgressLine::draw(double seconds) const {
  constexpr int kWidth = 24;
  std::string line = fmt::format("{}{}  {}  {}", kWipe, phase_, format_seconds(seconds),
                                 format_bytes(Machine().memory_in_use()));
  if (share_)
    line += fmt::format("  [{:-<{}}] {:.{}f}%",
                        std::string(static_cast<int>(*share_ * kWidth), '#'), kWidth, 100 * *share_,
                        *share_ > 0 && *share_ < 0.1 ? decimals_for(*share_) - 3 : 0);
  if (const auto left = seconds_left(seconds))
    line += fmt::format("  about {} left", format_seconds(*left));
  std::fputs(line.c_str(), stderr);
}

/// Every second at first, and in the end every minute.
void ProgressLine::log(double seconds) {
  next_log_ = seconds + std::clamp(seconds / 10, 1.0, 60.0);
  Json line = {{"phase", phase_},
               {"seconds", rounded(seconds)},
               {"memory_bytes", Machine().memory_in_use()}};
  if (share_) line["done"] = rounded(*share_, decimals_for(*share_));
  if (const auto left = seconds_left(seconds)) line["seconds_left"] = std::round(*left);
  write_line(line);
}

void ProgressLine::announce(std::string_view news) const {
  if (style_ == Style::Json) return write_line({{"message", news}});
  if (style_ == Style::Bar) std::fputs(kWipe, stderr);
  tell(news);
}

void ProgressLine::finish(double seconds) {
  if (style_ == Style::Json) show({"finished", 1}, seconds);
}

}  // namespace posdb::cli
