// Run by mpirun: exchange_check PIECE_BYTES MESSAGE_BYTES. Each rank sends that much to the last,
// and checks what it gets. It prints its share of the threads.

#include <iostream>
#include <string>

#include "tools/mpi/mpi_communicator.h"

int main(int /*argc*/, char** argv) {
  posdb::MpiCommunicator communicator(std::stoi(argv[1]));
  std::cout << std::to_string(communicator.share({}).threads) + '\n';
  const std::size_t size = std::stoull(argv[2]);
  const auto byte_at = [](std::size_t at, int sender) {
    return static_cast<std::uint8_t>(at % 251 + sender);
  };
  const int last = communicator.size() - 1;
  std::vector<posdb::Bytes> sent(communicator.size());
  std::vector<posdb::Bytes> received;
  sent[last].resize(communicator.rank() == last ? 0 : size);
  for (std::size_t at = 0; at < sent[last].size(); ++at)
    sent[last][at] = byte_at(at, communicator.rank());
  communicator.exchange(sent, received);
  for (int sender = 0; sender < last; ++sender) {
    if (received[sender].size() != (communicator.rank() == last ? size : 0)) return 1;
    for (std::size_t at = 0; at < received[sender].size(); ++at) {
      if (received[sender][at] != byte_at(at, sender)) return 1;
    }
  }
}
