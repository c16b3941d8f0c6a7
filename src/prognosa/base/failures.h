#pragma once

#include <stdexcept>

namespace prognosa {

/// Bad input or usage. Its message names the place and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The user has stopped the task.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("the task was stopped") {}
};

}  // namespace prognosa
