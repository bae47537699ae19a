#include "tools/mpi/mpi_communicator.h"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "solver/runtime/machine.h"

// An error within MPI aborts every rank, which is its default.

namespace posdb {
namespace {

/// MPI's own waits spin, and take a core from any rank that shares it.
void await(std::vector<MPI_Request>& requests, bool may_be_long) {
  using namespace std::chrono_literals;
  const auto began = std::chrono::steady_clock::now();
  for (int done = 0;
       MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE),
           done == 0;) {
    may_be_long&& std::chrono::steady_clock::now() - began > 5ms
        ? std::this_thread::sleep_for(200us)
        : std::this_thread::yield();
  }
}

}  // namespace

MpiCommunicator::MpiCommunicator(int piece_bytes) : piece_bytes_(piece_bytes) {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED)
    throw Error("this MPI cannot be called from more than one thread");
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm here = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &here);
  MPI_Comm_size(here, &ranks_here_);
  cpu_set_t mine{};
  sched_getaffinity(0, sizeof mine, &mine);
  std::vector<cpu_set_t> all(ranks_here_);
  MPI_Allgather(&mine, sizeof mine, MPI_BYTE, all.data(), sizeof mine, MPI_BYTE, here);
  MPI_Comm_free(&here);
  for (cpu_set_t& cores : all) {
    CPU_AND(&cores, &cores, &mine);
    ranks_on_my_cores_ += static_cast<int>(CPU_COUNT(&cores) > 0);
  }
}

Resources MpiCommunicator::share(Resources asked) const {
  if (asked.threads == 0) asked.threads = Machine().threads(std::max(1, ranks_on_my_cores_));
  if (asked.memory == 0) asked.memory = Machine().memory() / ranks_here_;
  return asked;
}

/// A rank that threw between the sizes and the bytes would leave the others waiting; so it dies
/// instead, and MPI ends them.
int MpiCommunicator::transfer(const std::vector<Bytes>& sent, bool is_last,
                              std::vector<Bytes>& received) const noexcept {
  // Twice the size, and one more if it is the last.
  std::vector<std::uint64_t> ours(size_);
  std::vector<std::uint64_t> theirs(size_);
  for (int other = 0; other < size_; ++other)
    ours[other] = 2 * sent[other].size() + static_cast<std::uint64_t>(is_last);
  std::vector<MPI_Request> requests(1);
  MPI_Ialltoall(ours.data(), 1, MPI_UINT64_T, theirs.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD,
                requests.data());
  await(requests, /*may_be_long=*/true);

  requests.clear();
  received.resize(size_);
  const auto in_pieces = [&](auto& message, int other, auto start) {
    for (std::size_t at = 0; at < message.size(); at += piece_bytes_)
      start(&message[at], static_cast<int>(std::min(piece_bytes_, message.size() - at)), MPI_BYTE,
            other, 0, MPI_COMM_WORLD, &requests.emplace_back());
  };
  for (int other = 0; other < size_; ++other) {
    received[other].resize(theirs[other] / 2);
    in_pieces(received[other], other, MPI_Irecv);
    in_pieces(sent[other], other, MPI_Isend);
  }
  await(requests, /*may_be_long=*/false);
  return static_cast<int>(
      std::ranges::find_if(theirs, [](std::uint64_t size) { return size % 2 != 0; }) -
      theirs.begin());
}

void MpiCommunicator::exchange(const std::vector<Bytes>& sent, std::vector<Bytes>& received) {
  if (has_ended_) throw CommunicatorEnded("the other ranks have ended");
  if (const int ender = transfer(sent, /*is_last=*/false, received); ender < size_) {
    has_ended_ = true;
    throw CommunicatorEnded(std::string(received[ender].begin(), received[ender].end()));
  }
}

void MpiCommunicator::end(const std::string& error) {
  std::vector<Bytes> received;
  if (!std::exchange(has_ended_, true))
    transfer(std::vector(size_, Bytes(error.begin(), error.end())), /*is_last=*/true, received);
}

}  // namespace posdb
