#include "console.h"

#include <indicators/progress_bar.hpp>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iostream>
#include <limits>
#include <system_error>

#include "prognosa/base/parallel.h"
#include "prognosa/base/text.h"
#include "prognosa/report/data_formats.h"
#include "prognosa/tasks/presentation.h"

namespace prognosa::cli {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto quiet_start = std::chrono::milliseconds(400);
constexpr auto redraw_gap = std::chrono::milliseconds(100);
constexpr std::size_t most_rows_on_a_terminal = 60;

/// Messages quote cells, which must not be able to steer the terminal.
void print_message(std::string_view kind, std::string message) {
  std::ranges::replace_if(message, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }, ' ');
  std::cerr << fmt::format("{}: {}\n", kind, message);
}

}  // namespace

class Console::Bar {
 public:
  void update(std::string_view label, std::size_t done, std::size_t total) {
    const std::scoped_lock lock(guard_);
    if (done >= total) erase();
    if (done == 1) started_ = Clock::now();
    if (done >= total || Clock::now() < next_draw_ || isatty(STDERR_FILENO) == 0) return;
    next_draw_ = Clock::now() + redraw_gap;
    const double seconds_left = std::chrono::duration<double>(Clock::now() - started_).count() *
                                static_cast<double>(total - done) / static_cast<double>(done);
    namespace option = indicators::option;
    indicators::ProgressBar(
        option::BarWidth(30), option::PrefixText(std::string(label) + " "), option::ShowPercentage(true),
        option::PostfixText(fmt::format("about {:.0f} s left", seconds_left)), option::Stream(std::cerr))
        .set_progress(100 * done / total);
    drawn_ = true;
  }

  void erase() {
    if (std::exchange(drawn_, false)) std::cerr << "\r\033[K";
  }

 private:
  std::mutex guard_;
  Clock::time_point next_draw_ = Clock::now() + quiet_start;
  Clock::time_point started_ = Clock::now();
  bool drawn_ = false;
};

Console::Console() : bar_(std::make_unique<Bar>()) {}
Console::~Console() = default;

Context Console::context() {
  return {.say =
              [this](Tone tone, const std::string& message) {
                bar_->erase();
                tone == Tone::announcement ? print(message + '\n')
                                           : print_message(tone == Tone::warning ? "warning" : "note", message);
              },
          .show_progress = [this](std::string_view label, std::size_t done,
                                  std::size_t total) { bar_->update(label, done, total); }};
}

void Console::show(const Command& command, const Results& results) {
  bar_->erase();
  with_threads(static_cast<int>(command.settings[option::threads]), [&] {
    if (command.as_json) {
      print(to_json_text(results.tables));
    } else if (!command.settings.has(option::out)) {
      const std::size_t most_rows =
          isatty(STDOUT_FILENO) != 0 ? most_rows_on_a_terminal : std::numeric_limits<std::size_t>::max();
      print(for_a_person(*command.task, results, most_rows, "--out and --json give in full"));
    }
  });
  for (const std::string& remark : results.remarks) {
    if (command.as_json) {
      std::cerr << remark << '\n';
    } else {
      print(remark + '\n');
    }
  }
}

void Console::error(std::string_view message) {
  bar_->erase();
  print_message("error", std::string(message));
}

void Console::print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "the results cannot be written");
  }
}

}  // namespace prognosa::cli
