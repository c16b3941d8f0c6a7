#include "prognosa/cluster.h"

#include <atomic>

#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

using Options = std::map<std::string, std::string>;

/// A cohort dealt into parts in this process. Its first 40 patients are the witnesses.
class DealtCohort {
 public:
  DealtCohort(std::vector<Table> tables, std::size_t parts) : tables_(std::move(tables)), parts_(parts) {}

  api::Call call(const std::string& family, const Options& options,
                 const std::function<bool(std::size_t)>& keeps) const {
    api::Tables held;
    for (const Table& table : tables_) {
      const Column* ids = table.find("patient_id");
      if (ids != nullptr)
        held[table.name] = api::frame_of(
            take(table, rows_where(table.rows(), [&](Row row) { return keeps(std::stoul(ids->text_at(row))); })));
    }
    return {"fit", {family, "data"}, options, {{"data", held}}};
  }

  api::Answer fit(const std::string& family, const Options& options) const {
    std::vector<api::Partition> partitions;
    for (std::size_t part = 0; part < parts_; ++part) {
      partitions.push_back(
          {call(family, options, [&](std::size_t id) { return id <= witnesses || id % parts_ == part; })});
      for (std::size_t id = 1; id <= witnesses; ++id) {
        if (id % parts_ != part) partitions.back().guests.push_back(std::to_string(id));
      }
    }
    std::vector<std::string> rows;
    const auto survey = [&](const std::string& question) {
      std::vector<std::string> answers;
      for (const api::Partition& partition : partitions) answers.push_back(api::survey_partition(partition, question));
      return answers;
    };
    const auto sum = [&](const std::string& question) {
      std::vector<double> total;
      for (const std::string& own : rows) {
        const std::vector<double> part = api::sum_rows(own, question);
        total.resize(part.size());
        std::ranges::transform(total, part, total.begin(), std::plus());
      }
      return total;
    };
    return api::fit_partitions({call(family, options, [](std::size_t id) { return id <= witnesses; })},
                               {survey, [&](const std::string& question) { rows = survey(question); }, sum});
  }

 private:
  static constexpr std::size_t witnesses = 40;
  std::vector<Table> tables_;
  std::size_t parts_;
};

void expect_same_numbers(const Table& actual, const Table& expected) {
  for (const Column& column : actual.columns) {
    SCOPED_TRACE(actual.name + " " + column.name);
    column.is_text ? [&] { EXPECT_EQ(texts(column), texts(expected.at(column.name))); }()
                   : expect_close(column.numbers, expected.at(column.name).numbers, 1e-8);
  }
}

TEST(Cluster, AFitToPartitionsIsThatOfOneMachine) {
  const std::vector<std::pair<std::string, Options>> fits{
      {"cox", {{"terms", "rcs(age, c(50, 65, 80)) + sex * albumin + factor(ecog) + rare"}, {"strata", "split"}}},
      {"cox", {{"terms", "age + I(2 * age) + albumin"}, {"at", "0,2m,5m"}, {"ties", "breslow"}, {"window", "1y"}}},
      {"landmark", {{"terms", "age + varying(albumin) + slope(albumin)"}}},
      {"landmark", {{"terms", "age + cut(albumin, c(0, 3, 4, 9))"}, {"at", "0:50y:10y"}}},
      {"logistic", {{"terms", "age + sex + ecog"}, {"horizons", "3m,1y"}, {"at", "0,3m"}}},
      {"logistic", {{"terms", "age + sex"}, {"outcome", "event"}}}};
  for_random_cases(8, [&](Random& random) {
    std::vector<Table> tables =
        api::run({"simulate", {"lung"}, {{"patients", "900"}, {"seed", std::to_string(random.below(1000))}}}).tables;
    Table& patients = *std::ranges::find(tables, "patients", &Table::name);
    const bool has_ties = random.below(2) == 0;
    Column rare = text_column("rare", {}, {"b", "a", "never dies"});
    for (Row row = 0; row < patients.rows(); ++row) {
      patients.find("time")->numbers[row] += has_ties ? 0 : uniform(random, 0, 1);
      const std::int32_t level = row > 800 ? 1 : 0;
      rare.codes.push_back(row % 50 == 0 && patients.at("event").numbers[row] == 0 ? 2 : level);
    }
    patients.columns.push_back(rare);
    const DealtCohort cohort(tables, 1 + random.below(7));
    for (const auto& [family, options] : fits) {
      SCOPED_TRACE(options.at("terms"));
      const api::Call whole = cohort.call(family, options, [](std::size_t) { return true; });
      const api::Answer expected = api::run(whole);
      const api::Answer actual = cohort.fit(family, options);
      for (const Table& table : actual.tables) expect_same_numbers(table, expected.at(table.name));
      const Options asked = options.contains("outcome") ? Options() : Options{{"horizons", "3m"}, {"at", "2m"}};
      expect_same_numbers(
          api::run({"predict", {"model", "data"}, asked, whole.tables, actual.models}).at("predictions"),
          api::run({"predict", {"model", "data"}, asked, whole.tables, expected.models}).at("predictions"));
    }
  });
}

TEST(Cluster, WorkersChangeNoResult) {
  const api::Call call{"compare",
                       {PROGNOSA_SOURCE_DIR "/examples/pbcseq"},
                       {{"models", "cox,logistic,boosted,ensemble"},
                        {"terms", "age + log(bili)"},
                        {"horizons", "3y"},
                        {"folds", "2"},
                        {"bootstrap", "0"}}};
  std::atomic<int> jobs = 0;
  const api::Answer spread = api::run_with_workers(call, {[&](const std::string& job) {
                                                            ++jobs;
                                                            return api::fit_job(call, job);
                                                          },
                                                          5});
  EXPECT_GE(jobs, 6);
  EXPECT_EQ(to_csv_text(spread.at("metrics")), to_csv_text(api::run(call).at("metrics")));
}

}  // namespace
}  // namespace prognosa
