#include <csignal>
#include <new>

#include "arguments.h"
#include "console.h"
#include "prognosa/base/parallel.h"
#include "prognosa/io/file_reader.h"

namespace {

constexpr int bad_input = 2;
constexpr int other_failure = 1;
constexpr int alarm_raised = 3;

std::atomic<bool> is_stopping = false;

}  // namespace

int main(int count, char** words) {
  using namespace prognosa;
  // A closed pipe or a limit on file size then fails the write, which has its message, and does not end the process.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  cli::Console console;
  try {
    const cli::Command command = cli::parse_command({words + 1, words + count});
    if (command.reply) {
      cli::Console::print(*command.reply);
      return 0;
    }
    if (command.task->runs_until_stopped) {
      for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_stopping = true; });
    }
    const FileReader reader;
    Results results;
    until_stopped(is_stopping, [&] {
      results = run_task(*command.task, {command.arguments, command.settings, reader}, console.context());
    });
    console.show(command, results);
    if (!results.refusal.empty()) throw InputError(results.refusal);
    return results.is_alarming ? alarm_raised : 0;
  } catch (const Interrupted&) {
    return 0;
  } catch (const InputError& error) {
    console.error(error.what());
    return bad_input;
  } catch (const std::bad_alloc&) {
    console.error("there is not enough memory. Use fewer times, terms or patients.");
  } catch (const std::exception& error) {
    console.error(error.what());
  }
  return other_failure;
}
