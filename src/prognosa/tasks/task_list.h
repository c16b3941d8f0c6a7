#pragma once

#include "prognosa/tasks/task.h"

// Each is in the file of its name.
namespace prognosa {

Task demo_task();
Task check_task();
Task init_task();
Task explain_task();
Task km_task();
Task snapshots_task();
Task describe_task();
Task fit_task();
Task predict_task();
Task evaluate_task();
Task recalibrate_task();
Task compare_task();
Task run_study_task();
Task trajectories_task();
Task serve_task();
Task worklist_task();
Task monitor_task();
Task simulate_task();

}  // namespace prognosa
