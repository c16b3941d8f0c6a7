#pragma once

#include "prognosa/base/text.h"
#include "prognosa/models/model_options.h"

namespace prognosa::option::network {

inline const Option<std::vector<std::size_t>> layers{
    {"layers", "WIDTHS", "", "The units in each hidden layer, such as 64,32. The default is 32,32."},
    [](std::string_view text) {
      std::vector<std::size_t> widths;
      for (const std::string_view item : split(text, ','))
        widths.push_back(static_cast<std::size_t>(value::whole_number(1, 4096)(item)));
      if (widths.size() > 16) refuse("there may be at most 16 layers.");
      return widths;
    }};
inline const Option<std::int64_t> depth{{"depth", "N", "2", "In place of --layers: how many hidden layers."},
                                        value::whole_number(1, 16)};
inline const Option<std::int64_t> width{{"width", "N", "32", "In place of --layers: the units in each."},
                                        value::whole_number(1, 4096)};
inline const Option<double> dropout{
    {"dropout", "SHARE", "0.1", "The share of the units that each row goes without in training."},
    value::number(0, 0.9)};
inline const Option<double> weight_decay{
    {"weight-decay", "D", "0.1", "AdamW's decay of the weights, as a multiple of the learning rate."},
    value::number(0, 100)};
inline const Option<std::int64_t> batch_size{
    {"batch-size", "N", "256", "The most snapshots in a step, or for cox-time, deaths."},
    value::whole_number(4, 65'536)};
inline const Option<std::int64_t> epochs{{"epochs", "N", "200", "The most passes over the training snapshots."},
                                         value::whole_number(1, 100'000)};
inline const Option<std::int64_t> members{
    {"members", "N", "", "How many networks to average. The default is 4, or 1 with --patience 0."},
    value::whole_number(1, 100)};
inline const Option<std::int64_t> intervals{
    {"intervals", "N", "20", "How many parts follow-up is cut into, at quantiles of survival."},
    value::whole_number(1, 500)};
inline const Option<double> alpha{{"alpha", "SHARE", "0.2", "The weight of the likelihood, against the ranking loss."},
                                  value::number(0.001, 1)};
inline const Option<double> sigma{
    {"sigma", "S", "0.1", "The gap between two risks that the ranking loss takes as large."}, value::number(0.02, 100)};
inline const Option<std::int64_t> baseline_sample{
    {"baseline-sample", "N", "1000", "How many of each interval's survivors make the baseline hazard. 0 is all."},
    value::whole_number(0, 1'000'000'000)};

}  // namespace prognosa::option::network
