#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "formats/text/units.h"
#include "generator/encoding/count.h"
#include "generator/game/rules.h"

namespace posdb {

struct JobOptions;

/// A number of bytes, and a range that is meant to hold the true figure.
struct Estimate {
  double low = 0;
  double expected = 0;
  double high = 0;
};

/// Such as "about 12.0 GB (2.4 GB to 47.0 GB)".
inline std::string describe(const Estimate& bytes) {
  std::string about = "about " + format_estimate(bytes.expected);
  if (bytes.low == bytes.high) return about;
  return about + " (" + format_estimate(bytes.low) + " to " + format_estimate(bytes.high) + ")";
}

/// What a job is expected to take. Only the time depends on the machine and its load.
struct Forecast {
  Estimate memory;        ///< At the peak.
  Estimate least_memory;  ///< With all that can spill to disk spilled.
  Estimate disk;          ///< At the peak, with checkpoints and spills.
  Estimate table;         ///< The part of the disk that stays.
  double seconds = 0;
};

/// The arrangements that can follow `root`, legal or not.
Count arrangements(const Rules& rules, const Position& root);

/// The bytes that a job may take.
struct Room {
  double memory = 0;
  double for_table = INFINITY;  ///< On the table's disk.
  double for_work = INFINITY;   ///< On that of the work folder, which may be the same.
};

/// Why a job may not fit its room.
struct Obstacle {
  bool is_certain = false;  ///< Whether even the low end of the forecast is too much.
  bool is_memory = false;   ///< Or else the disk.
  std::string message;
};

/// Nothing if even the high end of the forecast fits.
std::optional<Obstacle> obstacle(const Forecast& needs, const Room& room);

/// Refuses a job that cannot fit, and tells of one that may not.
void check_fit(const Forecast& needs, const Room& room, const JobOptions& options);

}  // namespace posdb
