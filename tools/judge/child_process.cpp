#include "tools/judge/child_process.h"

#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

#include "formats/io/file_system.h"
#include "formats/text/strings.h"

namespace posdb::judge {
namespace {

// Boost.Process would not do: it reaps a child before its group can be killed, and its timed waits
// take over the whole program's SIGCHLD.

/// How a process ended, if it does within a moment. It stays unreaped, so that its id stays ours.
siginfo_t ending_of(pid_t pid, int milliseconds) {
  siginfo_t ending{};
  for (; milliseconds > 0 && ::waitid(P_PID, pid, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         ending.si_pid == 0;
       --milliseconds) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return ending;
}

}  // namespace

ChildProcess::ChildProcess(const std::string& command, std::vector<std::string> settings,
                           double timeout, const JobControl& control)
    : command_(command), timeout_(timeout), control_(control) {
  // A socket, since writing to a dead pipe would raise a signal.
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_system_error(quote(command), "start");
  socket_ = ends[0];
  settings.insert(settings.begin(), "env");
  settings.insert(settings.end(), {"/bin/sh", "-c", command});
  std::vector<char*> words(settings.size() + 1);
  for (std::size_t i = 0; i < settings.size(); ++i) words[i] = settings[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = ::posix_spawnp(&pid_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  ::close(ends[1]);
  if (error == 0) return;
  ::close(socket_);
  errno = error;
  throw_system_error(quote(command), "start");
}

ChildProcess::~ChildProcess() {
  constexpr int kTimeToTidyUp = 50;
  ::close(socket_);
  ending_of(pid_, kTimeToTidyUp);
  ::kill(-pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

void ChildProcess::await(short event) {
  pollfd wanted{.fd = socket_, .events = event};
  for (bool ready = false; !ready;) {
    control_.check();
    if (meter_->seconds() > timeout_)
      throw NoAnswer{Fault::Hang, "no answer in time; does it flush its output?"};
    const timespec pause{.tv_nsec = start_up_ ? 2'000'000 : 100'000};
    ready = ::ppoll(&wanted, 1, &pause, nullptr) > 0;
    if (int unread = 0;
        !start_up_ && event == POLLIN && ::ioctl(socket_, TIOCOUTQ, &unread) == 0 && unread == 0) {
      start_up_ = meter_->seconds();
      begin_task();
    }
  }
}

void ChildProcess::mourn() const {
  const siginfo_t ending = ending_of(pid_, 500);
  if (ending.si_pid == 0) throw NoAnswer{Fault::Crash, "it closed its output"};
  if (ending.si_code != CLD_EXITED)
    throw NoAnswer{Fault::Crash, fmt::format("it was killed by signal {}", ending.si_status)};
  if (ending.si_status == 126 || ending.si_status == 127)
    throw InputError(fmt::format("the shell cannot run {}", quote(command_)));
  throw NoAnswer{Fault::Crash, fmt::format("it exited with status {}", ending.si_status)};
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
    if (count == 0 || (count < 0 && errno != EINTR)) mourn();
    held_.append(block.data(), std::max<ssize_t>(count, 0));
  }
  const std::size_t end = held_.find('\n');
  std::string line(trim(std::string_view(held_).substr(0, end)));
  held_.erase(0, end + 1);
  return line;
}

}  // namespace posdb::judge
