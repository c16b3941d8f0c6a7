#include "prognosa/cluster.h"

#include "keywords.h"
#include "prognosa/base/parallel.h"
#include "prognosa/stats/partition_sums.h"
#include "prognosa/tasks/cluster.h"
#include "running.h"

namespace prognosa::api {
namespace {

HeldReader reader_of(const Partition& partition, const Partitions* all = nullptr) {
  return HeldReader(partition.call, {.is_partition = true, .usual_units = partition.usual_units, .partitions = all});
}

/// The cluster gives each of its tasks one core.
void on_one_thread(const std::function<void()>& work) {
  refusing_with_keywords([&] { with_threads(1, work); });
}

}  // namespace

Answer run_partition(const Partition& partition, const Listener& listener) {
  const HeldReader reader = reader_of(partition);
  refusing_with_keywords([&] { require_partitionable(reader.request().settings); });
  return run_listening(partition.call.task, reader, listener);
}

Answer fit_partitions(const Partition& witnesses, const Cluster& cluster, const Listener& listener) {
  const Partitions all{cluster.survey, cluster.keep_rows, cluster.sum};
  return run_listening("fit", reader_of(witnesses, &all), listener);
}

std::string survey_partition(const Partition& partition, const std::string& question) {
  std::string answer;
  on_one_thread([&] { answer = answer_survey(reader_of(partition).request(), partition.guests, question); });
  return answer;
}

std::vector<double> sum_rows(std::string_view rows, std::string_view question) {
  std::vector<double> sums;
  on_one_thread([&] { sums = prognosa::sum_rows(rows, question); });
  return sums;
}

Answer run_with_workers(const Call& call, const Workers& workers, const Listener& listener) {
  return run_listening(call.task, HeldReader(call, {.workers = {workers.fit, workers.count}}), listener);
}

std::string fit_job(const Call& call, const std::string& job) {
  std::string answer;
  on_one_thread([&] { answer = answer_fit_job(HeldReader(call), job); });
  return answer;
}

}  // namespace prognosa::api
