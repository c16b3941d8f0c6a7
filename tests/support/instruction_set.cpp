#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdlib>
#include <string_view>

namespace {

/// PROGNOSA_TEST_TARGET runs the whole suite on one of Highway's targets, or on the `fallback`, which is its last.
class InstructionSet : public testing::Environment {
 public:
  void SetUp() override {
    const char* wanted = std::getenv("PROGNOSA_TEST_TARGET");  // NOLINT(concurrency-mt-unsafe): no thread has started
    if (wanted == nullptr) return;
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    for (const std::int64_t target : targets) {
      if (std::string_view(wanted) != hwy::TargetName(target) &&
          (std::string_view(wanted) != "fallback" || target != targets.back()))
        continue;
      hwy::DisableTargets(target - 1);  // the better targets have the lower bits
      std::cout << "On " << hwy::TargetName(target) << '\n';
      return;
    }
    FAIL() << "this machine has no target " << wanted;
  }
};

const auto* const registered = testing::AddGlobalTestEnvironment(new InstructionSet);

}  // namespace
