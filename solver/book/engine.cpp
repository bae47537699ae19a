#include "solver/book/engine.h"

#include <fmt/format.h>

#include <chrono>

#include "solver/book/book_solver.h"
#include "solver/runtime/parallel.h"

namespace posdb::book {
namespace {

/// Searches a few of the last positions, or gives infinity if those take too long.
double seconds_on_one_thread(const Game& game, const Opening& opening, bool with_depth,
                             std::size_t memory, const JobControl& control) {
  constexpr std::size_t kMostTrials = 8;
  constexpr double kMostSeconds = 30;
  const std::vector<std::size_t>& last =
      *std::ranges::max_element(opening.plies(), {}, &std::vector<std::size_t>::size);
  const std::size_t trials = std::min(kMostTrials, last.size());
  const JobControl limited(control, kMostSeconds);
  const auto began = std::chrono::steady_clock::now();
  try {
    with_threads(1, [&] {
      BookSolver solver(game, opening, with_depth, memory);
      for (std::size_t i = 0; i < trials; ++i)
        solver.search(opening.situations()[last[(2 * i + 1) * last.size() / (2 * trials)]],
                      limited);
    });
  } catch (const Stopped&) {
    control.check();
    return INFINITY;
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() *
         static_cast<double>(opening.situations().size()) / static_cast<double>(trials);
}

}  // namespace

std::optional<std::string> SearchEngine::objection(const Game& game,
                                                   const JobOptions& options) const {
  if (!search::Searcher::can_search(game))
    return fmt::format("takes only games of up to {} moves", kMaxSites);
  if (!options.opening) return "makes only opening books, so it needs `opening`";
  if (*options.opening < 0 || *options.opening > kLongestOpening)
    return fmt::format("takes an `opening` of 0 to {} moves", kLongestOpening);
  return std::nullopt;
}

Forecast SearchEngine::forecast(const Game& game, const Header& header, const JobOptions& options,
                                const JobControl& control) const {
  const Resources given = filled_in(options.resources);
  const Opening opening(game, header.root, header.opening.value(), SIZE_MAX, control);
  const auto least = static_cast<double>(opening.bytes() + overhead(given.threads));
  const double seconds = seconds_on_one_thread(game, opening, header.has_depth,
                                               filled_in({}).memory / given.threads, control);
  // A search takes the memory that there is, as fast as it can fill it.
  constexpr double kBytesInASecond = 200e6;
  const double most = std::max(
      least, std::min(static_cast<double>(given.memory), least + seconds * kBytesInASecond));
  const auto records = static_cast<double>(opening.situations().size());
  const Estimate table{1000 + records, 2000 + 4 * records, 20'000 + 16 * records};
  return {{least, most, most}, {least, least, least}, table, table, seconds / given.threads};
}

void SearchEngine::solve(Job& job) const {
  constexpr int kZstdLevel = 9;
  job.control.begin("searching");
  const Opening opening(job.game, job.header.root, job.header.opening.value(), job.budget.room(),
                        job.control);
  BookSolver solver(job.game, opening, job.header.has_depth, job.budget.room() - opening.bytes());
  solver.run(job.workspace, job.resume_from, job.control);
  EncodedBook book = encode_book(solver.records(), opening.symmetries());
  for (const Bytes& chunk : book.chunks) job.table.append(pack(chunk, kZstdLevel));
  job.header.layout = std::move(book.layout);
  job.header.start = solver.outcome(job.header.root);
  job.header.census = solver.census();
}

void SearchEngine::prove(const ProofJob& job) const {
  const Header& header = job.table.header();
  const Container& file = job.table.container();
  job.control.begin("proving");
  const Opening opening(job.table.game(), header.root, header.opening.value(), job.budget.room(),
                        job.control);
  BookSolver solver(job.table.game(), opening, header.has_depth,
                    job.budget.room() - opening.bytes());
  solver.run(job.workspace, job.resume_from, job.control);
  job.workspace.discard();
  const EncodedBook book = encode_book(solver.records(), opening.symmetries());
  if (book.layout != header.layout) file.damaged("its list of chunks is wrong");
  for (std::size_t chunk = 0; chunk < book.chunks.size(); ++chunk) {
    if (book.chunks[chunk] != file.decode(chunk, [](Bytes stored) { return stored; }))
      file.damaged(fmt::format("chunk {} is not what a search finds", chunk));
  }
  if (solver.census() != header.census) file.damaged("its class counts are wrong");
}

}  // namespace posdb::book
