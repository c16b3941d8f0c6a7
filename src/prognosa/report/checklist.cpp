#include "prognosa/report/checklist.h"

#include <array>

namespace prognosa {
namespace {

struct Topic {
  const char* item;
  const char* topic;
  bool needs_author = true;  ///< Even where the study has an answer.
};

constexpr std::array<Topic, 52> topics{{{"1", "Title"},
                                        {"2", "Abstract"},
                                        {"3a", "Clinical context and rationale"},
                                        {"3b", "Target population, purpose and users"},
                                        {"3c", "Known health inequalities"},
                                        {"4", "Objectives"},
                                        {"5a", "Sources of data"},
                                        {"5b", "Dates"},
                                        {"6a", "Setting"},
                                        {"6b", "Eligibility"},
                                        {"6c", "Treatments"},
                                        {"7", "Cleaning and checks of the data"},
                                        {"8a", "Outcome and horizon"},
                                        {"8b", "Who assessed the outcome"},
                                        {"8c", "Blinding of the outcome"},
                                        {"9a", "Choice of predictors"},
                                        {"9b", "Definition and timing of predictors"},
                                        {"9c", "Who assessed the predictors"},
                                        {"10", "Sample size"},
                                        {"11", "Missing data", false},
                                        {"12a", "Partitions of the data", false},
                                        {"12b", "Transforms of predictors", false},
                                        {"12c", "Models, tuning and internal validation", false},
                                        {"12d", "Handling of differences between sites", false},
                                        {"12e", "Measures of performance", false},
                                        {"12f", "Updating of the model", false},
                                        {"12g", "How risks were computed", false},
                                        {"13", "Class imbalance", false},
                                        {"14", "Fairness"},
                                        {"15", "Output and thresholds"},
                                        {"16", "Differences between data sets"},
                                        {"17", "Ethics"},
                                        {"18a", "Funding"},
                                        {"18b", "Conflicts of interest"},
                                        {"18c", "Protocol"},
                                        {"18d", "Registration"},
                                        {"18e", "Sharing of data"},
                                        {"18f", "Sharing of code"},
                                        {"19", "Involvement of patients and the public"},
                                        {"20a", "Flow of patients", false},
                                        {"20b", "Characteristics, follow-up and missing values", false},
                                        {"20c", "Development against evaluation data", false},
                                        {"21", "Patients and deaths in each analysis", false},
                                        {"22", "The full model", false},
                                        {"23a", "Performance with intervals, by subgroup", false},
                                        {"23b", "Performance between sites", false},
                                        {"24", "Results of updating", false},
                                        {"25", "Interpretation"},
                                        {"26", "Limitations"},
                                        {"27a", "Poor or absent inputs in use"},
                                        {"27b", "What users must do"},
                                        {"27c", "Next steps"}}};

}  // namespace

std::vector<ChecklistItem> tripod_checklist(const std::map<std::string, std::string>& answers) {
  std::vector<ChecklistItem> items;
  for (const auto& [item, topic, needs_author] : topics) {
    if (const auto answer = answers.find(item); answer == answers.end()) {
      items.push_back({item, topic, "for the author"});
    } else {
      items.push_back({item, topic, needs_author ? "drafted" : "reported", answer->second});
    }
  }
  return items;
}

}  // namespace prognosa
