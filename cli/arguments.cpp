#include "arguments.h"

#include <CLI/CLI.hpp>

#include <algorithm>

#include "help.h"
#include "prognosa/base/text.h"
#include "prognosa/base/version.h"

namespace prognosa::cli {
namespace {

Command parse_task(const Task& task, std::vector<std::string> words) {
  Command command{.task = &task};
  const OptionList options = task.options();
  CLI::App parser;
  parser.allow_extras();
  parser.add_flag("--json", command.as_json);
  parser.add_option("arguments", command.arguments);
  for (const OptionInfo* option : options) {
    if (option->value_name.empty()) {
      parser.add_flag_callback(fmt::format("--{}", option->name),
                               [&, option] { command.settings.set(option->name, "true"); });
      continue;
    }
    const std::string letter = option->letter == 0 ? "" : fmt::format("-{},", option->letter);
    parser.add_option_function<std::string>(
        fmt::format("{}--{}", letter, option->name),
        [&, option](const std::string& text) { command.settings.set(option->name, text); });
  }
  try {
    std::ranges::reverse(words);
    parser.parse(words);
  } catch (const CLI::CallForHelp&) {
    return {.reply = task_help(task)};
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string_view message = error.what();
    refuse("give {} once, with one value.", message.substr(0, message.find(':')));
  } catch (const CLI::ParseError& error) {
    refuse("{}. See 'prognosa {} --help'.", error.what(), task.name);
  }
  for (const std::string& word : parser.remaining()) {
    if (word == "--") continue;
    std::vector<std::string> known{"--json"};
    for (const std::string& name : option_names(options)) known.push_back("--" + name);
    const std::string name = word.substr(0, word.find('='));
    refuse("{} has no option '{}'.{}", task.name, name, suggest(name, known));
  }
  return command;
}

}  // namespace

Command parse_command(const std::vector<std::string>& words) {
  if (words.empty()) return {.reply = program_help()};
  if (words[0] == "--version" || words[0] == "-V") return {.reply = fmt::format("prognosa {}\n", version)};
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    return {.reply = words.size() > 1 ? task_help(find_task(words[1])) : program_help()};
  }
  return parse_task(find_task(words[0]), {words.begin() + 1, words.end()});
}

}  // namespace prognosa::cli
