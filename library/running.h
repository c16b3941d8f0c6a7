#pragma once

#include "held_reader.h"

namespace prognosa::api {

/// Runs the task on a thread of its own, while this one serves the listener: R and Python allow no other to.
Answer run_listening(const std::string& task, const HeldReader& reader, const Listener& listener);

}  // namespace prognosa::api
