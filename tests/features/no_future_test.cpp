#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

constexpr std::string_view terms =
    "age + log(lab) + baseline(lab) + first(lab, 20) + min(lab, 20) + max(lab) + mean(lab, 20) + sd(lab) + slope(lab) "
    "+ "
    "count(lab, 10) + since(lab) + bins(lab, 2, 4) + count(fall) + count(fall, 15)";

struct Record {
  std::size_t patient;
  double time;
  std::optional<double> value;  ///< None for an event.
};

class NoFuture : public InFolder {
 protected:
  static void write_records(const std::string& folder, const std::vector<Record>& records) {
    std::string measurements = "patient_id,time,name,value\n";
    std::string events = "patient_id,time,name\n";
    for (const Record& r : records) {
      if (r.value) measurements += fmt::format("{},{},lab,{}\n", r.patient, r.time, *r.value);
      if (!r.value) events += fmt::format("{},{},fall\n", r.patient, r.time);
    }
    write(folder + "/measurements.csv", measurements);
    write(folder + "/events.csv", events);
  }

  /// Every snapshot and risk up to `s`, to the last bit.
  std::string all_known_at(const std::string& folder, double s) {
    const std::string at = fmt::format(" --at 0,{},{}", s / 2, s);
    std::string text = to_json_text(run(fmt::format("snapshots {} --terms '{}'{}", folder, terms, at)).tables);
    for (const char* model : {"cox.model", "pooled.model", "landmark.model", "spline.model", "local.model",
                              "boosted.model", "network.model"}) {
      text += to_json_text(run(fmt::format("predict {} {} --horizons 5,20{}", model, folder, at)).tables);
    }
    return text;
  }
};

TEST_F(NoFuture, ChangingOrDeletingLaterRecordsChangesNoSnapshotOrRisk) {
  for_random_cases(8, [&](Random& random) {
    std::string patients = "patient_id,time,event,age\n";
    std::vector<Record> records;
    for (std::size_t p = 0; p < 250; ++p) {
      const std::size_t time = 1 + random.below(120);
      patients += fmt::format("{},{},{},{}\n", p, time, random.below(4) > 0 ? 1 : 0, uniform(random, 40, 90));
      for (int k = 0; k < 24; ++k) {
        const double day = k < 6 ? -2.0 * k : static_cast<double>(random.below(time + 1));
        const bool is_event = k > 2 && random.below(3) == 0;
        records.push_back(
            {p, is_event ? day - 12 : day, is_event ? std::nullopt : std::optional(uniform(random, 1, 6))});
      }
    }
    write("all/patients.csv", patients);
    write("changed/patients.csv", patients);
    write_records("all", records);
    run(fmt::format("fit cox all --terms '{}' -o cox.model", terms));
    run(fmt::format("fit cox all --terms '{}' --at 0,30 -o pooled.model", terms));
    run(fmt::format(
        "fit royston-parmar all --terms '{}' --at 0,30 --knots 1 --missing impute --imputations 2 -o spline.model",
        terms));
    run(fmt::format("fit landmark all --terms '{} + varying(lab)' --at 0:60:10 -o landmark.model", terms));

    run(fmt::format(
        "fit logistic all --terms '{}' --at 0,30 --horizons 20 --penalty ridge --lambda 0.1 -o logistic.model", terms));
    run("fit boosted all --terms 'history(20)' --at visits --horizons 20 --rounds 9 --patience 0 -o boosted.model");
    run("fit cox-time all --terms 'history() + bins(current_age(), 60, 70)' --at 0,30 --epochs 2 --members 1 -o "
        "network.model");
    run("recalibrate logistic.model all --bootstrap 0 --all-followed -o local.model");

    const auto s = static_cast<double>(2 + random.below(60));
    std::erase_if(records, [&](const Record& r) { return r.time > s && random.below(2) == 0; });
    for (Record& r : records) {
      if (r.time > s)
        r = {r.patient, uniform(random, s + 1e-6, r.time + 1),
             random.below(2) == 0 ? std::nullopt : std::optional(99.0)};
    }
    write_records("changed", records);
    EXPECT_TRUE(all_known_at("changed", s) == all_known_at("all", s));
    EXPECT_FALSE(all_known_at("changed", s + 1) == all_known_at("all", s + 1));
  });
}

}  // namespace
}  // namespace prognosa
