#include "cli/progress_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "formats/text/units.h"

namespace posdb::cli {
namespace {

constexpr const char* kWipe = "\r\x1b[K";

}  // namespace

ProgressLine::~ProgressLine() {
  if (!phase_.empty()) std::fputs(kWipe, stderr);
}

void ProgressLine::show(const JobControl::Progress& progress, double seconds) {
  if (progress.phase != phase_) {
    phase_ = progress.phase;
    phase_began_ = seconds;
    share_ = 0;
  }
  std::string line = fmt::format("{}{}  {}", kWipe, phase_, format_seconds(seconds));
  if (progress.share) {
    if (*progress.share > share_) {
      share_ = std::min(*progress.share, 1.0);
      expected_end_ = phase_began_ + (seconds - phase_began_) / share_;
    }
    constexpr int kWidth = 24;
    line += fmt::format("  [{:-<{}}] {:.0f}%", std::string(static_cast<int>(share_ * kWidth), '#'),
                        kWidth, 100 * share_);
    constexpr double kEnoughToJudge = 0.02;
    if (share_ > kEnoughToJudge && expected_end_ > seconds)
      line += fmt::format("  about {} left", format_seconds(expected_end_ - seconds));
  }
  std::fputs(line.c_str(), stderr);
}

}  // namespace posdb::cli
