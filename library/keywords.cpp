#include "keywords.h"

#include <algorithm>

#include "prognosa/tasks/task.h"

namespace prognosa::api {
namespace {

bool is_option(std::string_view name) {
  return std::ranges::any_of(prognosa::tasks(),
                             [&](const Task& task) { return find_option(task.options(), name) != nullptr; });
}

}  // namespace

std::string with_keywords(std::string_view text) {
  std::string spelt;
  for (std::size_t dashes = text.find("--"); dashes != std::string_view::npos; dashes = text.find("--")) {
    const std::size_t end =
        std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-", dashes), text.size());
    std::string name(text.substr(dashes + 2, end - dashes - 2));
    if (is_option(name)) {
      std::ranges::replace(name, '-', '_');
      spelt += fmt::format("{}`{}`", text.substr(0, dashes), name);
    } else {
      spelt += text.substr(0, end);
    }
    text.remove_prefix(end);
  }
  return spelt += text;
}

void refusing_with_keywords(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw InputError(with_keywords(error.what()));
  }
}

}  // namespace prognosa::api
