#include "help.h"

#include "prognosa/base/text.h"

namespace prognosa::cli {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t help_column = 30;

/// `lead`, then `text` broken between words, with later lines indented as far as `lead` is long.
std::string wrap(std::string lead, std::string_view text) {
  const std::size_t indent = lead.size();
  std::size_t used = indent;
  for (const std::string_view word : split(text, ' ')) {
    if (used > indent && used + 1 + word.size() > line_width) {
      lead += '\n' + std::string(indent, ' ');
      used = indent;
    } else if (used > indent) {
      lead += ' ';
      ++used;
    }
    lead += word;
    used += word.size();
  }
  return lead + '\n';
}

std::string option_line(const std::string& form, std::string_view help) {
  return wrap(fmt::format("  {:<{}} ", form, help_column - 3), help);
}

std::string group_help(const OptionGroup& group) {
  std::string text = fmt::format("\n{}:\n", group.title);
  for (const OptionInfo* option : group.options) {
    const std::string letter = option->letter == 0 ? "" : fmt::format("-{}, ", option->letter);
    const std::string fallback =
        option->fallback.empty() || option->value_name.empty() ? "" : fmt::format(" Default: {}.", option->fallback);
    text += option_line(fmt::format("{}--{} {}", letter, option->name, option->value_name),
                        std::string(option->help) + fallback);
  }
  return text;
}

}  // namespace

std::string program_help() {
  std::string text =
      "prognosa: the chance of death within weeks or months, updated at every visit\n\n"
      "Usage: prognosa COMMAND [ARGUMENTS] [OPTIONS]\n\nCommands:\n";
  for (const Task& task : tasks()) text += fmt::format("  {:<13}{}\n", task.name, task.summary);
  return text +
         "\nStart with 'prognosa demo'. 'prognosa COMMAND --help' has options and examples, and --version the "
         "version.\n";
}

std::string task_help(const Task& task) {
  std::string text = fmt::format("{}.\n\nUsage: prognosa {} {} [OPTIONS]\n\n", task.summary, task.name, task.arguments);
  for (std::string_view rest = task.details; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    text += line.starts_with(' ') ? std::string(line) + '\n' : wrap("", line);
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
  for (const OptionGroup& group : task.option_groups) text += group_help(group);
  text += group_help({"For every command", option::of_every_task()});
  text += option_line("--json", "Print every table as JSON, in full precision.");
  text += "\nA duration is days, or has a suffix: d, w, m or y.\n\nExamples:\n";
  for (const std::string_view example : task.examples) text += fmt::format("  prognosa {}\n", example);
  return text;
}

}  // namespace prognosa::cli
