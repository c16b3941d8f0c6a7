#pragma once

#include "prognosa/evaluation/refitting.h"
#include "prognosa/tasks/fit_store.h"
#include "prognosa/tasks/study.h"

namespace prognosa {

/// A study's models, each with all that fitting it needs but the patients. One that fails is set aside with a warning.
class StudyFits {
 public:
  struct Entry {
    std::string name;
    const Family* family;
    Settings settings;
    bool shares_terms;
    Fit reported;
    std::size_t members = 0;  ///< How many others the reported fit stacks.
  };

  /// Fits of `cohort` itself go through the store.
  StudyFits(const Study& study, const Cohort& cohort, std::vector<std::string> set_aside, FitStore& store);

  /// Whether some model takes too long to fit hundreds of times.
  bool is_costly() const;

  /// Makes each model's reported fit, whose times every later one then keeps.
  void fit_reported(std::span<const Row> patients, const Context& context);

  /// Fits again each ensemble that has lost a member since. Gives whether there was any.
  bool restack(std::span<const Row> patients, const Context& context);

  Fit fit(const Entry& entry, const Cohort& cohort, std::span<const Row> patients, bool with_results,
          const Context& context) const;
  std::vector<Learner> learners() const;

  /// Runs `work` for each model, with its name before all that it says. Gives each one's refusal, or nothing.
  std::vector<std::string> try_each(const Context& context,
                                    const std::function<void(std::size_t, const Context&)>& work) const;

  /// Takes out the models that have a refusal. If that is all of them, the study is refused.
  void drop(std::span<const std::string> refusals, const Context& context);

  std::vector<Entry> entries;
  Table failures{"failures", {"model", "reason"}};

  /// The other models that an ensemble stacks. None if it is to make its own, or is no ensemble.
  std::vector<const Entry*> stacked_by(const Entry& ensemble) const;

 private:
  std::shared_ptr<const Model> model_of(const Entry& entry, const Cohort& cohort, std::span<const Row> patients,
                                        const Context& context) const;
  void report(Entry& entry, std::span<const Row> patients, const Context& context) const;
  std::string key_of(const Entry& entry, std::span<const Row> patients) const;

  const Cohort& cohort_;
  std::vector<std::string> set_aside_;
  std::vector<std::string> names_;  ///< Those that failed too.
  FitStore& store_;
};

}  // namespace prognosa
