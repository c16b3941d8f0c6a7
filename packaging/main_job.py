"""The main job, for an installed package: simulate, fit, predict and evaluate."""

import sys

import prognosa

assert prognosa.__file__.startswith(sys.prefix), prognosa.__file__

cohort = prognosa.simulate("lung")
model = prognosa.fit("landmark", cohort, where="split=train", terms="age + varying(albumin)")
risks = model.predict(cohort, at=0, horizons="6m").predictions["risk"]
metrics = prognosa.evaluate(model, cohort, where="split=test", at="3m", horizons="6m", metrics="auc").metrics

assert len(risks) == len(cohort.patients) and 0.1 < risks.mean() < 0.9, risks
assert metrics["estimate"][0] > 0.6, metrics
print(f"prognosa {prognosa.__version__}: the AUC is {metrics['estimate'][0]:.12f}")
