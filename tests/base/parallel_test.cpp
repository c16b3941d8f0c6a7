#include "prognosa/base/parallel.h"

#include <numeric>

#include "prognosa/base/context.h"
#include "support/support.h"

namespace prognosa {
namespace {

TEST(Parallel, ThrowsTheFailureOfTheLowestIndex) {
  const auto work = [](std::size_t i) {
    if (i % 100 == 37) refuse("item {}", i);
  };
  EXPECT_EQ(refusal_of([&] { parallel_for(5000, work); }), "item 37");
}

TEST(Parallel, MessagesComeInOrderAndOnce) {
  std::string said;
  const Context context{.say = [&](Tone, const std::string& message) { said += message; }};
  parallel_in_order(20, context, [](std::size_t i, const Context& own) { own.warn("{}", i / 2); });
  EXPECT_EQ(said, "0123456789");
}

TEST(Parallel, ShardsCoverEveryItemOnce) {
  for (const std::size_t count : {0, 1, 63, 1000, 100'001}) {
    const Shards shards(count, 16);
    std::size_t next = 0;
    for (std::size_t s = 0; s < shards.size(); ++s) EXPECT_EQ(shards[s].begin, std::exchange(next, shards[s].end));
    EXPECT_EQ(next, count);
  }
}

}  // namespace
}  // namespace prognosa
