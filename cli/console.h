#pragma once

#include <memory>
#include <string_view>

#include "arguments.h"

namespace prognosa::cli {

/// Standard output for results, and standard error for all else.
class Console {
 public:
  Console();
  ~Console();

  /// Shows messages, and on a terminal a bar for work that takes a while. It must not outlive the console.
  Context context();

  void show(const Command& command, const Results& results);
  void error(std::string_view message);

  /// Throws if the text cannot be written whole.
  static void print(std::string_view text);

 private:
  class Bar;
  std::unique_ptr<Bar> bar_;
};

}  // namespace prognosa::cli
