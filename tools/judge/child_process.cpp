#include "tools/judge/child_process.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/scope_exit.hpp>
#include <cerrno>

#include "formats/io/file_system.h"
#include "formats/text/strings.h"

namespace posdb::judge {

ChildProcess::ChildProcess(const std::string& command, std::vector<std::string> settings,
                           Limits limits, const JobControl& control)
    : command_(command), limits_(limits), control_(control) {
  settings.insert(settings.begin(), "env");
  settings.insert(settings.end(), {"/bin/sh", "-c", command});
  // A socket, since writing to a dead pipe would raise a signal.
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_system_error(quote(command), "start");
  BOOST_SCOPE_EXIT_ALL(&) {
    ::close(ends[1]);
    if (!processes_) ::close(ends[0]);
  };
  processes_.emplace(std::move(settings), ends[1], quote(command));
  socket_ = ends[0];
}

ChildProcess::~ChildProcess() {
  constexpr int kTimeToTidyUp = 50;
  ::close(socket_);
  processes_->status(kTimeToTidyUp);
}

void ChildProcess::begin_task() {
  meter_.emplace(processes_->reaper());
  next_reading_ = 0;
}

void ChildProcess::check_within_limit(const Usage& usage) const {
  if (limits_.processor && usage.processor_seconds > *limits_.processor)
    throw NoAnswer{Fault::Hang, "no answer within its processor time"};
}

void ChildProcess::await(short event) {
  pollfd wanted{.fd = socket_, .events = event};
  for (bool ready = false; !ready;) {
    control_.check();
    if (meter_->seconds() > limits_.timeout)
      throw NoAnswer{Fault::Hang, "no answer in time; does it flush its output?"};
    // A reading goes through /proc, which is too dear to do at every look.
    constexpr double kBetweenReadings = 0.02;
    if (limits_.processor && start_up_ && meter_->seconds() > next_reading_ + kBetweenReadings) {
      next_reading_ = meter_->seconds();
      check_within_limit(meter_->read());
    }
    const timespec pause{.tv_nsec = start_up_ ? 2'000'000 : 100'000};
    ready = ::ppoll(&wanted, 1, &pause, nullptr) > 0;
    if (int unread = 0;
        !start_up_ && event == POLLIN && ::ioctl(socket_, TIOCOUTQ, &unread) == 0 && unread == 0) {
      start_up_ = meter_->seconds();
      begin_task();
    }
  }
}

void ChildProcess::throw_why_it_ended() {
  const std::optional<int> status = processes_->status(500);
  if (!status) throw NoAnswer{Fault::Crash, "it closed its output"};
  if (WIFSIGNALED(*status))
    throw NoAnswer{Fault::Crash, fmt::format("it was killed by signal {}", WTERMSIG(*status))};
  const int code = WEXITSTATUS(*status);
  if (code == 126 || code == 127)
    throw InputError(fmt::format("the shell cannot run {}", quote(command_)));
  throw NoAnswer{Fault::Crash, fmt::format("it exited with status {}", code)};
}

void ChildProcess::send(std::string_view line) {
  const std::string whole = std::string(line) + "\n";
  for (std::size_t done = 0; done < whole.size();) {
    await(POLLOUT);
    const ssize_t count =
        ::send(socket_, &whole[done], whole.size() - done, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count < 0 && errno != EINTR && errno != EAGAIN)
      return;  // `receive` will tell what became of it.
    done += std::max<ssize_t>(count, 0);
  }
}

std::string ChildProcess::receive() {
  constexpr std::size_t kLongestLine = 1 << 16;
  while (held_.find('\n') == std::string::npos) {
    if (held_.size() > kLongestLine) throw NoAnswer{Fault::Nonsense, "a line of over 64 KiB"};
    await(POLLIN);
    std::array<char, 4096> block{};
    const ssize_t count = ::read(socket_, block.data(), block.size());
    if (count == 0 || (count < 0 && errno != EINTR)) throw_why_it_ended();
    held_.append(block.data(), std::max<ssize_t>(count, 0));
  }
  const std::size_t end = held_.find('\n');
  std::string line(trim(std::string_view(held_).substr(0, end)));
  held_.erase(0, end + 1);
  return line;
}

}  // namespace posdb::judge
