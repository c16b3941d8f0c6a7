#include <new>

#include "arguments.h"
#include "console.h"
#include "prognosa/io/file_reader.h"

namespace {

constexpr int bad_input = 2;
constexpr int other_failure = 1;

}  // namespace

int main(int count, char** words) {
  using namespace prognosa;
  cli::Console console;
  try {
    const cli::Command command = cli::parse_command({words + 1, words + count});
    if (command.reply) {
      cli::Console::print(*command.reply);
      return 0;
    }
    const FileReader reader;
    const Results results = run_task(*command.task, {command.arguments, command.settings, reader}, console.context());
    console.show(command, results);
    if (!results.refusal.empty()) throw InputError(results.refusal);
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
