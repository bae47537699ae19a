#pragma once

namespace posdb {

/// The machine that model.cpp stands in for.
inline constexpr int kModelThreads = 128;

/// How long the program has run so far, in seconds.
struct ModelTime {
  double work;           ///< On the one thread that really runs it.
  double critical_path;  ///< If every parallel loop took as long as its longest task.
  double on_threads;     ///< If besides it took no less than its work over kModelThreads.
};

ModelTime model_time();

}  // namespace posdb
