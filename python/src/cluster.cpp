#include "prognosa/cluster.h"

#include <nanobind/ndarray.h>

#include "bindings.h"

namespace nb = nanobind;

namespace prognosa::python {
namespace {

using Numbers = nb::ndarray<nb::numpy, double, nb::ndim<1>, nb::c_contig>;

nb::bytes bytes_of(const std::string& text) { return nb::bytes(text.data(), text.size()); }
std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// Calls a method of `cluster` from one of the task's threads.
template <class Convert>
auto calling(nb::handle cluster, const char* method, Convert convert) {
  return [=](const std::string& question) {
    const nb::gil_scoped_acquire lock;
    return convert(cluster.attr(method)(bytes_of(question)));
  };
}

std::string text_in(nb::handle bytes) { return std::string(view_of(nb::cast<nb::bytes>(bytes))); }

api::Answer fit_partitions(const api::Partition& witnesses, nb::handle cluster, const api::Listener& listener) {
  const auto texts_in = [](nb::handle answers) {
    std::vector<std::string> texts;
    for (const nb::handle answer : answers) texts.push_back(text_in(answer));
    return texts;
  };
  const auto numbers_in = [](nb::handle answer) {
    const auto sums = nb::cast<Numbers>(answer);
    return std::vector(sums.data(), sums.data() + sums.size());
  };
  const nb::gil_scoped_release unlock;
  return api::fit_partitions(witnesses,
                             {calling(cluster, "survey", texts_in), calling(cluster, "keep_rows", [](nb::handle) {}),
                              calling(cluster, "sum", numbers_in)},
                             listener);
}

api::Answer run_with_workers(const api::Call& call, nb::handle workers, int count, const api::Listener& listener) {
  const nb::gil_scoped_release unlock;
  return api::run_with_workers(call, {calling(workers, "fit", text_in), count}, listener);
}

nb::object sum_rows(const nb::bytes& rows, const nb::bytes& question) {
  std::vector<double> sums = api::sum_rows(view_of(rows), view_of(question));
  return Numbers(sums.data(), {sums.size()}).cast(nb::rv_policy::copy);
}

}  // namespace

void bind_cluster(nb::module_& module) {
  nb::class_<api::Partition>(module, "Partition")
      .def(nb::init<api::Call, std::vector<std::string>, std::map<std::string, std::string>>());
  module.def("run_partition", &api::run_partition, nb::call_guard<nb::gil_scoped_release>());
  module.def("fit_partitions", &fit_partitions);
  module.def("survey_partition", [](const api::Partition& partition, const nb::bytes& question) {
    return bytes_of(api::survey_partition(partition, std::string(view_of(question))));
  });
  module.def("sum_rows", &sum_rows);
  module.def("run_with_workers", &run_with_workers);
  module.def("fit_job", [](const api::Call& call, const nb::bytes& job) {
    return bytes_of(api::fit_job(call, std::string(view_of(job))));
  });
}

}  // namespace prognosa::python
