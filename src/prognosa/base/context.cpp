#include "prognosa/base/context.h"

#include <exception>
#include <set>
#include <vector>

#include "prognosa/base/parallel.h"

namespace prognosa {

void parallel_in_order(std::size_t count, const Context& context,
                       const std::function<void(std::size_t, const Context&)>& work) {
  struct Item {
    std::vector<std::pair<Tone, std::string>> said;
    std::exception_ptr failure;
  };
  std::vector<Item> items(count);
  parallel_for(count, [&](std::size_t i) {
    Context own = context;
    own.say = [&](Tone tone, const std::string& message) { items[i].said.emplace_back(tone, message); };
    try {
      work(i, own);
    } catch (...) {
      items[i].failure = std::current_exception();
    }
  });
  std::set<std::string_view> seen;
  for (const Item& item : items) {
    for (const auto& [tone, message] : item.said) {
      if (seen.insert(message).second) context.say(tone, message);
    }
    if (item.failure) std::rethrow_exception(item.failure);
  }
}

}  // namespace prognosa
