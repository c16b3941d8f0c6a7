#pragma once

#include "prognosa/prognosa.h"

// Tasks on many machines. The caller carries bytes between them, and all the arithmetic is here.
namespace prognosa::api {

/// One of the partitions of a cohort, in which each patient has all their records.
///
/// A few witnesses, who between them have every name, unit and code of the whole cohort, are guests in each partition
/// but their own. So every partition reads its tables in the same way.
struct Partition {
  Call call;                                       ///< The whole cohort's, but with this partition's tables.
  std::vector<std::string> guests;                 ///< Their ids.
  std::map<std::string, std::string> usual_units;  ///< Each measurement's commonest in the whole cohort.
};

/// `snapshots` or `predict`. The guests have rows too.
Answer run_partition(const Partition& partition, const Listener& listener = {});

/// What a fit asks of the partitions, from a thread of its own.
struct Cluster {
  /// Each partition's `survey_partition`, in order.
  std::function<std::vector<std::string>(const std::string& question)> survey;

  /// Each partition keeps what `survey_partition` gives, as its rows.
  std::function<void(const std::string& question)> keep_rows;

  /// The sum over the partitions of `sum_rows`, made in a fixed order.
  std::function<std::vector<double>(const std::string& question)> sum;
};

/// `fit` of a Cox, landmark or logistic model to all the partitions. `witnesses` holds those patients alone.
Answer fit_partitions(const Partition& witnesses, const Cluster& cluster, const Listener& listener = {});

std::string survey_partition(const Partition& partition, const std::string& question);
std::vector<double> sum_rows(std::string_view rows, std::string_view question);

/// Machines that each have the whole of a call's tables.
struct Workers {
  /// Gives what `fit_job` does on one of them. It is called from up to `count` threads at once.
  std::function<std::string(const std::string& job)> fit;
  int count = 1;
};

/// `run`, where the models of folds and tuning trials are fitted by the workers. The answer is the same.
Answer run_with_workers(const Call& call, const Workers& workers, const Listener& listener = {});

std::string fit_job(const Call& call, const std::string& job);

}  // namespace prognosa::api
