#include "tools/web/search_queue.h"

#include <algorithm>

namespace posdb::web {
namespace {

constexpr double kSecondsInTurn = 0.1;
/// A visitor who has not asked for so long has left.
constexpr std::chrono::seconds kPatience(2);

}  // namespace

SearchQueue::SearchQueue(GamePtr game, const Oracle* book, double seconds, std::size_t memory)
    : game_(std::move(game)),
      options_{
          .method = Method::Search, .resources = {.threads = 1, .memory = memory}, .book = book},
      seconds_(seconds) {
  solver_.emplace(game_, options_);
  worker_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

play::Analysis SearchQueue::analyse(const std::string& visitor, const Position& position,
                                    Side mover, play::Analysis::Moves moves) {
  const std::scoped_lock lock(mutex_);
  return renew(visitor, position, mover, moves).findings.analysis;
}

std::optional<play::Choice> SearchQueue::choose(const std::string& visitor,
                                                const Position& position, Side mover) {
  const std::scoped_lock lock(mutex_);
  Job& job = renew(visitor, position, mover, play::Analysis::Moves::OfMover);
  if (!job.move_due) job.move_due = JobControl::after(seconds_);
  return job.findings.choice;
}

SearchQueue::Job& SearchQueue::renew(const std::string& visitor, const Position& position,
                                     Side mover, play::Analysis::Moves moves) {
  // A page and a program never share a job, whatever the page calls itself.
  const std::string key = (moves == play::Analysis::Moves::OfMover ? "page " : "api ") + visitor;
  std::erase_if(jobs_, [&](const auto& job) {
    const play::Analysis& analysis = job->findings.analysis;
    return job->visitor == key && (analysis.position() != position || analysis.mover() != mover);
  });
  auto found = std::ranges::find(jobs_, key, &Job::visitor);
  if (found == jobs_.end()) {
    trim();
    found = jobs_.insert(jobs_.end(), std::make_shared<Job>(Job{
                                          key, {play::Analysis(*game_, position, mover, moves)}}));
  }
  Job& job = **found;
  if (job.findings.failure) std::rethrow_exception(job.findings.failure);
  job.last_asked = Clock::now();
  asked_.notify_one();
  return job;
}

void SearchQueue::trim() {
  constexpr std::size_t kMostJobs = 128;
  constexpr std::size_t kMostQuestions = 20'000;
  std::size_t questions = 0;
  for (const auto& job : jobs_) questions += job->findings.analysis.size();
  while (jobs_.size() >= kMostJobs || questions > kMostQuestions) {
    const auto oldest = std::ranges::min_element(jobs_, {}, &Job::last_asked);
    questions -= (*oldest)->findings.analysis.size();
    jobs_.erase(oldest);
  }
}

bool SearchQueue::wants_turn(const Job& job) {
  const auto& [analysis, choice, failure] = job.findings;
  return !failure && Clock::now() < job.last_asked + kPatience &&
         (!analysis.is_over() || (job.move_due && !choice));
}

void SearchQueue::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  auto next = jobs_.end();
  const auto find_next = [&] {
    next = std::ranges::find_if(jobs_, [](const auto& job) { return wants_turn(*job); });
    return next != jobs_.end();
  };
  while (asked_.wait(lock, stop, find_next) && !stop.stop_requested()) {
    const std::shared_ptr<Job> job = *next;
    Findings findings = job->findings;
    const std::optional<Clock::time_point> move_due = job->move_due;
    lock.unlock();
    try {
      take_turn(findings, move_due);
    } catch (const std::exception&) {
      findings.failure = std::current_exception();
    }
    lock.lock();
    job->findings = std::move(findings);
    if (jobs_.remove(job) > 0) jobs_.push_back(job);
  }
}

void SearchQueue::take_turn(Findings& findings, std::optional<Clock::time_point> move_due) {
  const bool is_thinking = move_due && !findings.choice;
  try {
    if (!is_thinking) return findings.analysis.advance(*solver_, kSecondsInTurn);
    const play::Choice choice = think(findings.analysis, kSecondsInTurn);
    if (!choice.is_guess || Clock::now() >= *move_due) findings.choice = choice;
  } catch (const OutOfMemory&) {
    // This search cannot forget, so the next visitor gets a new one.
    solver_.emplace(game_, options_);
    findings.analysis.give_up();
    if (is_thinking) findings.choice = think(findings.analysis, 0);
  }
}

play::Choice SearchQueue::think(const play::Analysis& analysis, double seconds) {
  solver_->options().seconds = seconds;
  solver_->prepare(analysis.position());
  return play::choose(solver_->oracle(), analysis.position(), analysis.mover()).value();
}

}  // namespace posdb::web
