"""The tasks. `./dev declarations` writes this file from the core's declarations, so do not edit it."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from prognosa._running import run_task

if TYPE_CHECKING:
    from prognosa._results import Model, Result
    from prognosa._types import Candidates, Data, ModelOrPath, Path, Value

__all__ = [
    "check",
    "compare",
    "demo",
    "describe",
    "evaluate",
    "explain",
    "fit",
    "init",
    "km",
    "monitor",
    "predict",
    "recalibrate",
    "run",
    "serve",
    "simulate",
    "snapshots",
    "trajectories",
    "worklist",
]


def demo(
    folder: Path | None = None,
    *,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Run a whole study on a bundled real cohort, and write its report.

    It compares every family, and their ensemble, by cross-validation on patients with primary biliary cholangitis. The
    cohort, study file, report and results go in FOLDER, by default prognosa-demo.

    Parameters
    ----------
    folder
        A path.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("demo", locals())


def check(
    data: Data,
    *,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Describe a cohort, and list what is wrong with it. Run this first.

    DATA is a folder with patients.csv, and measurements.csv and events.csv if there are any; a workbook; one file that
    is the patients table; an OMOP or MEDS folder; or a study file. With warnings alone the exit status is 0.

    Parameters
    ----------
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("check", locals())


def init(
    data: Data,
    *,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    output: Path | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Write a commented study file for a cohort.

    It holds what compare would choose from the data, for you to change.

    Parameters
    ----------
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    output : FILE
        Where to write the study. Default: study.toml.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("init", locals())


def km(
    data: Data,
    *,
    by: str | None = None,
    times: Value | None = None,
    restricted_mean: Value | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    report: Path | None = None,
    min_count: int | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Kaplan-Meier curves, medians, restricted means and the log-rank test.

    The report has the curves with their numbers at risk, and the plots that show which scale of a Royston-Parmar model
    fits.

    Parameters
    ----------
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    by : COLUMN
        A curve for each level of this patients column.
    times : TIMES
        Where to give survival. By default, at each death.
    restricted_mean : TIMES
        Give the expected days alive within each of these spans.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    report : FILE.html
        Write a page of charts and tables.
    min_count : N
        The report hides counts from 1 to under this, and what would reveal them. 0 hides none. Default: 11.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("km", locals())


def snapshots(
    data: Data,
    *,
    terms: Value | None = None,
    at: Value | None = None,
    max_age: Value | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Show what a model would see of each patient at each time.

    A snapshot at s sees only the records up to s. Its time counts from s. The default `at` is 0.

    Parameters
    ----------
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    terms : FORMULA
        The predictors, as the right side of an R formula: "age + sex + log(bili)".
    at : TIMES
        The times of the snapshots: a list (0,3m), a range (0:12m:1m), or visits.
    max_age : DURATION
        A latest measurement older than this is missing.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("snapshots", locals())


def fit(
    model: str,
    data: Data,
    *,
    terms: Value | None = None,
    at: Value | None = None,
    max_age: Value | None = None,
    window: Value | None = None,
    missing: str | None = None,
    imputations: int | None = None,
    ties: str | None = None,
    baseline: str | None = None,
    penalty: str | None = None,
    lambda_: float | None = None,
    l1_ratio: float | None = None,
    penalty_folds: int | None = None,
    strata: str | None = None,
    periods: Value | None = None,
    basis_size: int | None = None,
    until: Value | None = None,
    stratum_width: Value | None = None,
    scale: str | None = None,
    knots: int | None = None,
    knot_times: Value | None = None,
    criterion: str | None = None,
    horizons: Value | None = None,
    outcome: str | None = None,
    size: int | None = None,
    top: int | None = None,
    select: Value | None = None,
    before_death: Value | None = None,
    rounds: int | None = None,
    leaves: int | None = None,
    bins: int | None = None,
    leaf_size: int | None = None,
    feature_fraction: float | None = None,
    leaf_ridge: float | None = None,
    learning_rate: float | None = None,
    patience: int | None = None,
    tune: int | None = None,
    ranges: Value | None = None,
    tune_metric: str | None = None,
    trials_folder: Path | None = None,
    layers: Value | None = None,
    depth: int | None = None,
    width: int | None = None,
    dropout: float | None = None,
    weight_decay: float | None = None,
    batch_size: int | None = None,
    epochs: int | None = None,
    members: int | None = None,
    intervals: int | None = None,
    alpha: float | None = None,
    sigma: float | None = None,
    baseline_sample: int | None = None,
    stack: Value | None = None,
    stack_folds: int | None = None,
    by: str | None = None,
    bootstrap: int | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    weight_column: str | None = None,
    output: Path | None = None,
    report: Path | None = None,
    min_count: int | None = None,
    r2_bootstrap: int | None = None,
    covariance: bool | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Model:
    """Fit a model to a cohort.

    The default `at` is 0, except that landmark picks a grid from the data, and panel takes the visits.

    Models:
      cox             Cox proportional hazards, from the snapshot at time 0 unless `at` says otherwise
      landmark        Cox on snapshots stacked over time, which updates at every visit
      royston-parmar  a smooth survival curve from a spline in log time, on the hazard, odds or probit scale
      weibull         Weibull regression, from the complete snapshots at time 0
      logistic        logistic regression of death within each of `horizons`, or of the column `outcome`
      panel           the best few labs of all their combinations, as a logistic model for each of `horizons`
      boosted         gradient-boosted trees for death within each of `horizons`, or for the column `outcome`
      deepsurv        a neural network for the relative risk of a Cox model
      deephit         a neural network for the time of death, with a ranking loss
      nnet-survival   a neural network for the hazard in each interval
      cox-time        a neural network for a relative risk that changes with time
      ensemble        the weighted mean of other kinds' risks within each of `horizons`

    Parameters
    ----------
    model
        The kind of model.
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    terms : FORMULA
        The predictors, as the right side of an R formula: "age + sex + log(bili)".
    at : TIMES
        The times of the snapshots: a list (0,3m), a range (0:12m:1m), or visits.
    max_age : DURATION
        A latest measurement older than this is missing.
    window : DURATION
        Censor each snapshot's follow-up at this time. For cox, landmark, royston-parmar, deepsurv, deephit,
        nnet-survival, cox-time.
    missing : drop|indicator|impute
        Leave incomplete snapshots out, flag their gaps, or impute them. Default: drop. For cox, landmark,
        royston-parmar, logistic, deepsurv, deephit, nnet-survival, cox-time, ensemble.
    imputations : M
        With `missing` impute, how many to pool. Default: 20. For cox, landmark, royston-parmar, logistic, deepsurv,
        deephit, nnet-survival, cox-time.
    ties : efron|breslow
        The rule for deaths at one time. Default: efron. For cox, landmark.
    baseline : KIND
        hazard, or kalbfleisch-prentice for the product-limit estimate. Default: hazard. For cox, landmark.
    penalty : KIND
        Shrink the coefficients: none, ridge, lasso or elastic-net. Default: none. For cox, landmark, logistic.
    lambda_ : X
        The penalty's size, as in glmnet. By default cross-validation chooses it. For cox, landmark, logistic.
    l1_ratio : SHARE
        The lasso's share of an elastic net: glmnet's alpha. Default: 0.5. For cox, landmark, logistic.
    penalty_folds : K
        How many folds of patients choose the penalty. Default: 10. For cox, landmark, logistic.
    strata : COLUMN
        Give each level of this patients column its own baseline hazard. For cox.
    periods : auto|none|TIMES
        Fit these periods after a snapshot apart, so that an effect can fade. none is the published model. Default:
        auto. For landmark.
    basis_size : N
        How many basis functions a varying effect has, beside its constant. Default: 4. For landmark.
    until : DURATION
        Where visits, or a grid picked from the data, stop. By default, while deaths allow. For landmark.
    stratum_width : DURATION
        With `at` visits, the span of visits that share a baseline hazard. Default: 1m. For landmark.
    scale : hazard|odds|normal
        What the terms shift. By default all three are searched. For royston-parmar.
    knots : N
        How many interior knots, at centiles of the death times. By default 0 to 5 are searched. For royston-parmar.
    knot_times : TIMES
        The interior knots by position, such as 1m,6m. For royston-parmar.
    criterion : aic|bic
        What chooses among the models searched. Default: aic. For royston-parmar.
    horizons : TIMES
        The spans of the risks, such as 1m,3m,6m. For logistic, panel, boosted, ensemble.
    outcome : COLUMN
        Predict this yes-or-no patients column, and not death. For logistic, boosted.
    size : N
        How many labs a panel holds. Default: 3. For panel.
    top : N
        How many panels to list at each horizon. Default: 10. For panel.
    select : COLUMN=VALUE
        Rank panels on these patients, and fit them to the others. By default, a random third. For panel.
    before_death : DURATION
        Keep only the decedents' snapshots within this long of death. That gives scores, and no risks. For panel.
    rounds : N
        The most rounds of boosting, each of which adds a tree. Default: 3000. For boosted.
    leaves : N
        The most leaves in a tree. Default: 6. For boosted.
    bins : N
        The most bins that a term's values are sorted into. Default: 63. For boosted.
    leaf_size : N
        The fewest patients in a leaf, at the mean number of snapshots each. Default: 20. For boosted.
    feature_fraction : F
        The share of the terms that each tree draws from. By default 0.8, or less of over 300. For boosted.
    leaf_ridge : L
        The ridge penalty on leaves, for each snapshot of a patient. Default: 20. For boosted.
    learning_rate : R
        The size of each step. For trees 0.15, and for networks 0.01 down to 0.001 as they widen. For boosted, deepsurv,
        deephit, nnet-survival, cox-time.
    patience : N
        Stop after this many rounds (30) or epochs (10) with no gain on held-out patients. 0 never stops early. For
        boosted, deepsurv, deephit, nnet-survival, cox-time.
    tune : TRIALS
        Choose the options that are not given, by cross-validation inside the training patients. For boosted, deepsurv,
        deephit, nnet-survival, cox-time.
    ranges : RANGES
        Where `tune` looks, such as dropout=0:0.3,width=16:64. For boosted, deepsurv, deephit, nnet-survival, cox-time.
    tune_metric : METRIC
        For networks c_antolini, or else ibs. For trees brier, or else auc. For boosted, deepsurv, deephit,
        nnet-survival, cox-time.
    trials_folder : DIR
        Where trials are kept, so that a search can resume. By default, beside the output. For boosted, deepsurv,
        deephit, nnet-survival, cox-time.
    layers : WIDTHS
        The units in each hidden layer, such as 64,32. The default is 32,32. For deepsurv, deephit, nnet-survival,
        cox-time.
    depth : N
        In place of `layers`: how many hidden layers. Default: 2. For deepsurv, deephit, nnet-survival, cox-time.
    width : N
        In place of `layers`: the units in each. Default: 32. For deepsurv, deephit, nnet-survival, cox-time.
    dropout : SHARE
        The share of the units that each row goes without in training. Default: 0.1. For deepsurv, deephit,
        nnet-survival, cox-time.
    weight_decay : D
        AdamW's decay of the weights, as a multiple of the learning rate. Default: 0.1. For deepsurv, deephit,
        nnet-survival, cox-time.
    batch_size : N
        The most snapshots in a step, or for cox-time, deaths. Default: 256. For deepsurv, deephit, nnet-survival,
        cox-time.
    epochs : N
        The most passes over the training snapshots. Default: 200. For deepsurv, deephit, nnet-survival, cox-time.
    members : N
        How many networks to average. The default is 4, or 1 with `patience` 0. For deepsurv, deephit, nnet-survival,
        cox-time.
    intervals : N
        How many parts follow-up is cut into, at quantiles of survival. Default: 20. For deephit, nnet-survival,
        cox-time.
    alpha : SHARE
        The weight of the likelihood, against the ranking loss. Default: 0.2. For deephit.
    sigma : S
        The gap between two risks that the ranking loss takes as large. Default: 0.1. For deephit.
    baseline_sample : N
        How many of each interval's survivors make the baseline hazard. 0 is all. Default: 1000. For cox-time.
    stack : NAMES
        The kinds of model to stack or, in a study, its models. By default, all that there can be. For ensemble.
    stack_folds : K
        How many folds of patients give the risks that are stacked. Default: 5. For ensemble.
    by : COLUMN
        Repeat everything within each level of this patients column. For judging a panel, where `bootstrap` defaults to
        200.
    bootstrap : B
        How many resamples of the patients make the intervals. 0 for none. Default: 1000. For judging a panel, where
        `bootstrap` defaults to 200.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    weight_column : COLUMN
        Case weights, for fitting.
    output : FILE
        Save the model.
    report : FILE.html
        Write a page of charts and tables.
    min_count : N
        The report hides counts from 1 to under this, and what would reveal them. 0 hides none. Default: 11.
    r2_bootstrap : B
        Give r2_d an interval, by fitting this many resamples of the patients.
    covariance : bool
        Give the covariances of a regression's coefficients too.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return cast("Model", run_task("fit", locals()))


def describe(
    model: ModelOrPath,
    *,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Show what a model is, and the validations that it records.

    FILE is a fitted model, or a published one, whose worked examples are checked.

    Parameters
    ----------
    model
        A model, or the path of its file.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("describe", locals())


def predict(
    model: ModelOrPath,
    data: Data,
    *,
    horizons: Value | None = None,
    at: Value | None = None,
    quantiles: Value | None = None,
    restricted_mean: Value | None = None,
    interval: str | None = None,
    what_if: Value | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Give each patient's risk of death within each horizon.

    A model that updates predicts at each patient's latest record (`at` last), and a static one at its own time. Where
    there is no honest risk, the note says why.

    Parameters
    ----------
    model
        A model, or the path of its file.
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    horizons : TIMES
        The spans of the risks, such as 1m,3m,6m.
    at : TIMES
        The times of the snapshots: a list (0,3m), a range (0:12m:1m), or visits.
    quantiles : RISKS
        Give the time by which the risk reaches each of these: 0.1,0.5,0.9 are the worst case, median and best case.
    restricted_mean : TIMES
        Give the expected days alive within each of these spans.
    interval : log|log-log
        The scale of a Cox or landmark model's intervals: survfit's conf.type. Default: log-log.
    what_if : CHANGES
        Give the risks after these changes too: albumin=3.5,age+=5,chemo+=2. They are associations, not effects.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("predict", locals())


def evaluate(
    models: Candidates,
    data: Data,
    *,
    horizons: Value | None = None,
    metrics: Value | None = None,
    bootstrap: int | None = None,
    censoring: Value | None = None,
    thresholds: Value | None = None,
    roc: bool | None = None,
    by: str | None = None,
    at: Value | None = None,
    before_death: Value | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    report: Path | None = None,
    min_count: int | None = None,
    record: bool | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Judge models, or anybody's predictions, on a cohort.

    A FILE is a fitted or published model, or a CSV table with patient_id, at, horizon, and risk or score. The default
    `at` is the times that the models were fitted at, and the default `horizons` are any that the first has.

    Parameters
    ----------
    models
        A model, a table of predictions, or the path of either. Or a list of those, or a dict that names them.
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    horizons : TIMES
        The spans of the risks, such as 1m,3m,6m.
    metrics : NAMES
        Some of auc, brier, ipa, scaled_brier, discrimination_slope, c_harrell, c_uno, oe_ratio, calibration_slope, ici,
        c_antolini, ibs. Default: all.
    bootstrap : B
        How many resamples of the patients make the intervals. 0 for none. Default: 1000.
    censoring : FORMULA
        Take censoring weights from a Cox model on these terms, not from Kaplan-Meier.
    thresholds : RISKS
        Show what flagging at each of these risks would do, such as 0.1,0.3.
    roc : bool
        Give ROC curves, and what flagging at the Youden cutoff would do.
    by : COLUMN
        Repeat everything within each level of this patients column.
    at : TIMES
        The times of the snapshots: a list (0,3m), a range (0:12m:1m), or visits.
    before_death : DURATION
        Keep only the decedents' snapshots within this long of death. That gives scores, and no risks.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    report : FILE.html
        Write a page of charts and tables.
    min_count : N
        The report hides counts from 1 to under this, and what would reveal them. 0 hides none. Default: 11.
    record : bool
        Store the metrics in each model's file, as a validation.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("evaluate", locals())


def explain(
    model: ModelOrPath,
    data: Data,
    *,
    horizons: Value | None = None,
    at: Value | None = None,
    bootstrap: int | None = None,
    draws: int | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    report: Path | None = None,
    min_count: int | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Show what drives any model: importance, effect curves, and each patient's contributions.

    Give patients that the model was not fitted to. The default `at` is the model's first time, and `bootstrap` is 200.

    Parameters
    ----------
    model
        A model, or the path of its file.
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    horizons : TIMES
        The spans of the risks, such as 1m,3m,6m.
    at : TIMES
        The times of the snapshots: a list (0,3m), a range (0:12m:1m), or visits.
    bootstrap : B
        How many resamples of the patients make the intervals. 0 for none. Default: 1000.
    draws : N
        How many draws estimate the contributions of a model that has no exact ones. 0 gives no contributions. Default:
        16.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    report : FILE.html
        Write a page of charts and tables.
    min_count : N
        The report hides counts from 1 to under this, and what would reveal them. 0 hides none. Default: 11.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("explain", locals())


def recalibrate(
    model: ModelOrPath,
    data: Data,
    *,
    horizons: Value | None = None,
    at: Value | None = None,
    slope: bool | None = None,
    all_followed: bool | None = None,
    metrics: Value | None = None,
    bootstrap: int | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    output: Path | None = None,
    report: Path | None = None,
    min_count: int | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Model:
    """Correct any model's risks on local patients.

    A model of whole curves gets a new baseline up to the last of `horizons`, and any other a new intercept at each. The
    defaults of `horizons` and `at` are the model's own, if it has any. `metrics` defaults to those of calibration, and
    `bootstrap` to 200.

    Parameters
    ----------
    model
        A model, or the path of its file.
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    horizons : TIMES
        The spans of the risks, such as 1m,3m,6m.
    at : TIMES
        The times of the snapshots: a list (0,3m), a range (0:12m:1m), or visits.
    slope : bool
        Fit a slope too, for risks that are too extreme or too alike. A score always gets one.
    all_followed : bool
        Confirm that a cohort in which everybody died was followed to death, and not picked for it.
    metrics : NAMES
        Some of auc, brier, ipa, scaled_brier, discrimination_slope, c_harrell, c_uno, oe_ratio, calibration_slope, ici,
        c_antolini, ibs. Default: all.
    bootstrap : B
        How many resamples of the patients make the intervals. 0 for none. Default: 1000.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    output : FILE
        Save the model.
    report : FILE.html
        Write a page of charts and tables.
    min_count : N
        The report hides counts from 1 to under this, and what would reveal them. 0 hides none. Default: 11.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return cast("Model", run_task("recalibrate", locals()))


def compare(
    data: Data,
    *,
    models: Value | None = None,
    terms: Value | None = None,
    at: Value | None = None,
    max_age: Value | None = None,
    test: Value | None = None,
    test_fraction: float | None = None,
    test_from: Value | None = None,
    external: Data | None = None,
    folds: int | None = None,
    repeats: int | None = None,
    fold_column: str | None = None,
    site_column: str | None = None,
    optimism: int | None = None,
    horizons: Value | None = None,
    metrics: Value | None = None,
    bootstrap: int | None = None,
    censoring: Value | None = None,
    thresholds: Value | None = None,
    roc: bool | None = None,
    by: str | None = None,
    window: Value | None = None,
    missing: str | None = None,
    imputations: int | None = None,
    ties: str | None = None,
    baseline: str | None = None,
    penalty: str | None = None,
    lambda_: float | None = None,
    l1_ratio: float | None = None,
    penalty_folds: int | None = None,
    strata: str | None = None,
    periods: Value | None = None,
    basis_size: int | None = None,
    until: Value | None = None,
    stratum_width: Value | None = None,
    scale: str | None = None,
    knots: int | None = None,
    knot_times: Value | None = None,
    criterion: str | None = None,
    outcome: str | None = None,
    size: int | None = None,
    top: int | None = None,
    select: Value | None = None,
    before_death: Value | None = None,
    rounds: int | None = None,
    leaves: int | None = None,
    bins: int | None = None,
    leaf_size: int | None = None,
    feature_fraction: float | None = None,
    leaf_ridge: float | None = None,
    learning_rate: float | None = None,
    patience: int | None = None,
    tune: int | None = None,
    ranges: Value | None = None,
    tune_metric: str | None = None,
    trials_folder: Path | None = None,
    layers: Value | None = None,
    depth: int | None = None,
    width: int | None = None,
    dropout: float | None = None,
    weight_decay: float | None = None,
    batch_size: int | None = None,
    epochs: int | None = None,
    members: int | None = None,
    intervals: int | None = None,
    alpha: float | None = None,
    sigma: float | None = None,
    baseline_sample: int | None = None,
    stack: Value | None = None,
    stack_folds: int | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    weight_column: str | None = None,
    report: Path | None = None,
    min_count: int | None = None,
    expected_r2: float | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Fit several kinds of model, and judge them on patients that they did not see.

    With no option it chooses the terms, times, horizons and models from the data, and says what it chose. cox and
    royston-parmar are fitted at time 0, and models that update at `at`. All are judged at `at`, which defaults to the
    times that they were fitted at.

    Models:
      cox             Cox proportional hazards, from the snapshot at time 0 unless `at` says otherwise
      landmark        Cox on snapshots stacked over time, which updates at every visit
      royston-parmar  a smooth survival curve from a spline in log time, on the hazard, odds or probit scale
      weibull         Weibull regression, from the complete snapshots at time 0
      logistic        logistic regression of death within each of `horizons`, or of the column `outcome`
      panel           the best few labs of all their combinations, as a logistic model for each of `horizons`
      boosted         gradient-boosted trees for death within each of `horizons`, or for the column `outcome`
      deepsurv        a neural network for the relative risk of a Cox model
      deephit         a neural network for the time of death, with a ranking loss
      nnet-survival   a neural network for the hazard in each interval
      cox-time        a neural network for a relative risk that changes with time
      ensemble        the weighted mean of other kinds' risks within each of `horizons`

    Parameters
    ----------
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    models : NAMES
        The kinds of model to compare. By default all that the deaths can support, and their ensemble.
    terms : FORMULA
        The predictors, as the right side of an R formula: "age + sex + log(bili)".
    at : TIMES
        The times of the snapshots: a list (0,3m), a range (0:12m:1m), or visits.
    max_age : DURATION
        A latest measurement older than this is missing.
    test : COLUMN=VALUE
        Hold out the patients who match.
    test_fraction : F
        Hold out this share of the patients, at random and balanced on deaths. Default: 0.33.
    test_from : DATE
        Hold out the patients whose index date is this or later.
    external : DATA
        Fit to the whole cohort, and judge on this other one.
    folds : K
        Cross-validate, in folds of patients balanced on deaths. `bootstrap` then defaults to 200.
    repeats : R
        Draw the folds this many times, and average. Default: 1.
    fold_column : COLUMN
        Cross-validate, with this column's levels as the folds.
    site_column : COLUMN
        Leave out one site at a time, and give each site's results too.
    optimism : B
        Correct the apparent scores by Harrell's bootstrap, with this many resamples.
    horizons : TIMES
        The spans of the risks, such as 1m,3m,6m.
    metrics : NAMES
        Some of auc, brier, ipa, scaled_brier, discrimination_slope, c_harrell, c_uno, oe_ratio, calibration_slope, ici,
        c_antolini, ibs. Default: all.
    bootstrap : B
        How many resamples of the patients make the intervals. 0 for none. Default: 1000.
    censoring : FORMULA
        Take censoring weights from a Cox model on these terms, not from Kaplan-Meier.
    thresholds : RISKS
        Show what flagging at each of these risks would do, such as 0.1,0.3.
    roc : bool
        Give ROC curves, and what flagging at the Youden cutoff would do.
    by : COLUMN
        Repeat everything within each level of this patients column.
    window : DURATION
        Censor each snapshot's follow-up at this time. For cox, landmark, royston-parmar, deepsurv, deephit,
        nnet-survival, cox-time.
    missing : drop|indicator|impute
        Leave incomplete snapshots out, flag their gaps, or impute them. Default: drop. For cox, landmark,
        royston-parmar, logistic, deepsurv, deephit, nnet-survival, cox-time, ensemble.
    imputations : M
        With `missing` impute, how many to pool. Default: 20. For cox, landmark, royston-parmar, logistic, deepsurv,
        deephit, nnet-survival, cox-time.
    ties : efron|breslow
        The rule for deaths at one time. Default: efron. For cox, landmark.
    baseline : KIND
        hazard, or kalbfleisch-prentice for the product-limit estimate. Default: hazard. For cox, landmark.
    penalty : KIND
        Shrink the coefficients: none, ridge, lasso or elastic-net. Default: none. For cox, landmark, logistic.
    lambda_ : X
        The penalty's size, as in glmnet. By default cross-validation chooses it. For cox, landmark, logistic.
    l1_ratio : SHARE
        The lasso's share of an elastic net: glmnet's alpha. Default: 0.5. For cox, landmark, logistic.
    penalty_folds : K
        How many folds of patients choose the penalty. Default: 10. For cox, landmark, logistic.
    strata : COLUMN
        Give each level of this patients column its own baseline hazard. For cox.
    periods : auto|none|TIMES
        Fit these periods after a snapshot apart, so that an effect can fade. none is the published model. Default:
        auto. For landmark.
    basis_size : N
        How many basis functions a varying effect has, beside its constant. Default: 4. For landmark.
    until : DURATION
        Where visits, or a grid picked from the data, stop. By default, while deaths allow. For landmark.
    stratum_width : DURATION
        With `at` visits, the span of visits that share a baseline hazard. Default: 1m. For landmark.
    scale : hazard|odds|normal
        What the terms shift. By default all three are searched. For royston-parmar.
    knots : N
        How many interior knots, at centiles of the death times. By default 0 to 5 are searched. For royston-parmar.
    knot_times : TIMES
        The interior knots by position, such as 1m,6m. For royston-parmar.
    criterion : aic|bic
        What chooses among the models searched. Default: aic. For royston-parmar.
    outcome : COLUMN
        Predict this yes-or-no patients column, and not death. For logistic, boosted.
    size : N
        How many labs a panel holds. Default: 3. For panel.
    top : N
        How many panels to list at each horizon. Default: 10. For panel.
    select : COLUMN=VALUE
        Rank panels on these patients, and fit them to the others. By default, a random third. For panel.
    before_death : DURATION
        Keep only the decedents' snapshots within this long of death. That gives scores, and no risks. For panel.
    rounds : N
        The most rounds of boosting, each of which adds a tree. Default: 3000. For boosted.
    leaves : N
        The most leaves in a tree. Default: 6. For boosted.
    bins : N
        The most bins that a term's values are sorted into. Default: 63. For boosted.
    leaf_size : N
        The fewest patients in a leaf, at the mean number of snapshots each. Default: 20. For boosted.
    feature_fraction : F
        The share of the terms that each tree draws from. By default 0.8, or less of over 300. For boosted.
    leaf_ridge : L
        The ridge penalty on leaves, for each snapshot of a patient. Default: 20. For boosted.
    learning_rate : R
        The size of each step. For trees 0.15, and for networks 0.01 down to 0.001 as they widen. For boosted, deepsurv,
        deephit, nnet-survival, cox-time.
    patience : N
        Stop after this many rounds (30) or epochs (10) with no gain on held-out patients. 0 never stops early. For
        boosted, deepsurv, deephit, nnet-survival, cox-time.
    tune : TRIALS
        Choose the options that are not given, by cross-validation inside the training patients. For boosted, deepsurv,
        deephit, nnet-survival, cox-time.
    ranges : RANGES
        Where `tune` looks, such as dropout=0:0.3,width=16:64. For boosted, deepsurv, deephit, nnet-survival, cox-time.
    tune_metric : METRIC
        For networks c_antolini, or else ibs. For trees brier, or else auc. For boosted, deepsurv, deephit,
        nnet-survival, cox-time.
    trials_folder : DIR
        Where trials are kept, so that a search can resume. By default, beside the output. For boosted, deepsurv,
        deephit, nnet-survival, cox-time.
    layers : WIDTHS
        The units in each hidden layer, such as 64,32. The default is 32,32. For deepsurv, deephit, nnet-survival,
        cox-time.
    depth : N
        In place of `layers`: how many hidden layers. Default: 2. For deepsurv, deephit, nnet-survival, cox-time.
    width : N
        In place of `layers`: the units in each. Default: 32. For deepsurv, deephit, nnet-survival, cox-time.
    dropout : SHARE
        The share of the units that each row goes without in training. Default: 0.1. For deepsurv, deephit,
        nnet-survival, cox-time.
    weight_decay : D
        AdamW's decay of the weights, as a multiple of the learning rate. Default: 0.1. For deepsurv, deephit,
        nnet-survival, cox-time.
    batch_size : N
        The most snapshots in a step, or for cox-time, deaths. Default: 256. For deepsurv, deephit, nnet-survival,
        cox-time.
    epochs : N
        The most passes over the training snapshots. Default: 200. For deepsurv, deephit, nnet-survival, cox-time.
    members : N
        How many networks to average. The default is 4, or 1 with `patience` 0. For deepsurv, deephit, nnet-survival,
        cox-time.
    intervals : N
        How many parts follow-up is cut into, at quantiles of survival. Default: 20. For deephit, nnet-survival,
        cox-time.
    alpha : SHARE
        The weight of the likelihood, against the ranking loss. Default: 0.2. For deephit.
    sigma : S
        The gap between two risks that the ranking loss takes as large. Default: 0.1. For deephit.
    baseline_sample : N
        How many of each interval's survivors make the baseline hazard. 0 is all. Default: 1000. For cox-time.
    stack : NAMES
        The kinds of model to stack or, in a study, its models. By default, all that there can be. For ensemble.
    stack_folds : K
        How many folds of patients give the risks that are stacked. Default: 5. For ensemble.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    weight_column : COLUMN
        Case weights, for fitting.
    report : FILE.html
        Write a page of charts and tables.
    min_count : N
        The report hides counts from 1 to under this, and what would reveal them. 0 hides none. Default: 11.
    expected_r2 : R
        The Cox-Snell R-squared behind the minimum sample size. By default, 15% of its greatest.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("compare", locals())


def run(
    study: Path,
    *,
    horizons: Value | None = None,
    metrics: Value | None = None,
    bootstrap: int | None = None,
    censoring: Value | None = None,
    thresholds: Value | None = None,
    roc: bool | None = None,
    by: str | None = None,
    report: Path | None = None,
    min_count: int | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Run a whole study from a file: its report, tables, final models and record.

    The file's keys are the options of compare, with data and a [[model]] section for each model. init writes one. The
    report, tables, final models and record go in `out`, by default STUDY-results. A study that was interrupted goes on
    from there. Options given here replace the file's.

    Parameters
    ----------
    study
        A path.
    horizons : TIMES
        The spans of the risks, such as 1m,3m,6m.
    metrics : NAMES
        Some of auc, brier, ipa, scaled_brier, discrimination_slope, c_harrell, c_uno, oe_ratio, calibration_slope, ici,
        c_antolini, ibs. Default: all.
    bootstrap : B
        How many resamples of the patients make the intervals. 0 for none. Default: 1000.
    censoring : FORMULA
        Take censoring weights from a Cox model on these terms, not from Kaplan-Meier.
    thresholds : RISKS
        Show what flagging at each of these risks would do, such as 0.1,0.3.
    roc : bool
        Give ROC curves, and what flagging at the Youden cutoff would do.
    by : COLUMN
        Repeat everything within each level of this patients column.
    report : FILE.html
        Write a page of charts and tables.
    min_count : N
        The report hides counts from 1 to under this, and what would reveal them. 0 hides none. Default: 11.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("run", locals())


def trajectories(
    data: Data,
    *,
    measure: str | None = None,
    model: ModelOrPath | None = None,
    horizons: Value | None = None,
    window: Value | None = None,
    transform: str | None = None,
    worse: str | None = None,
    align: str | None = None,
    min_visits: int | None = None,
    min_year_visits: int | None = None,
    include: Value | None = None,
    status: str | None = None,
    fve: float | None = None,
    clusters: Value | None = None,
    test_fraction: float | None = None,
    using: Path | None = None,
    threshold: float | None = None,
    outcomes: Value | None = None,
    outcomes_known: Value | None = None,
    adjust: Value | None = None,
    missing: str | None = None,
    impute: Value | None = None,
    imputations: int | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    output: Path | None = None,
    report: Path | None = None,
    min_count: int | None = None,
    patient_curves: bool | None = None,
    draw_patients: int | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Find the kinds of course that a risk or measurement takes before death, and the care that each got.

    Of two clusters, the one of higher risk is predictable, and the other unpredictable. Odds ratios set the first
    against the second.

    Parameters
    ----------
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    measure : NAME
        Follow this measurement.
    model : FILE
        Follow this model's risk at each visit.
    horizons : DURATION
        The span of that risk, if the model has several.
    window : DURATION
        How far back to look, from a week to 10 years. Default: 180d.
    transform : none|logit|log
        The scale on which the curves are analysed. Default: none.
    worse : high|low
        Which values mean more risk. For albumin, low. Default: high.
    align : death|last
        Count time back from death, or from the latest visit. Default: death.
    min_visits : N
        The fewest visits within the window. Default: 2.
    min_year_visits : N
        The fewest visits in the last year. Default: 0.
    include : CONDITION
        Take only those who meet this at the end: "age >= 18 & count(clinic, 1y) >= 3".
    status : died|living|all
        With `align` last, whom to take. The default is all.
    fve : SHARE
        Keep components until they explain this share of the variance. Default: 0.95.
    clusters : N|auto
        How many clusters, or the best of 1 to 6 by BIC. Default: 2.
    test_fraction : F
        Fit without this share of the patients, and project them.
    using : FILE
        Project the patients onto trajectories that -o saved.
    threshold : VALUE
        From here a visit counts as a warning. For a model's risk, 0.1.
    outcomes : NAMES
        Yes-or-no columns or events, such as hospice,inpatient_death,icu_30d,chemo_14d.
    outcomes_known : CONDITION
        Whose events are complete. By default, those who have any. TRUE is everybody.
    adjust : FORMULA
        The terms to adjust for, as they were at the start of the window.
    missing : drop|indicator|impute
        Leave incomplete snapshots out, flag their gaps, or impute them. Default: drop.
    impute : TERMS
        Impute these terms, and flag the gaps of the rest.
    imputations : M
        How many imputations to pool. Default: 50.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    output : FILE
        Save the model.
    report : FILE.html
        Write a page of charts and tables.
    min_count : N
        The report hides counts from 1 to under this, and what would reveal them. 0 hides none. Default: 11.
    patient_curves : bool
        Give each patient's fitted curve and its 95% simultaneous band.
    draw_patients : N
        Draw this many patients of each cluster in the report, which then holds their values. Default: 0.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("trajectories", locals())


def serve(
    models: Candidates | None = None,
    *,
    port: int | None = None,
    host: Value | None = None,
    certificate: Path | None = None,
    key: Path | None = None,
    token_file: Path | None = None,
    allow_hosts: Value | None = None,
    allow_origins: Value | None = None,
    fhir: Path | None = None,
    cohort: Data | None = None,
    date: Value | None = None,
    horizon: Value | None = None,
    threshold: float | None = None,
    max_age: Value | None = None,
    max_lag: Value | None = None,
    absent: Value | None = None,
    appointments: Data | None = None,
    within: Value | None = None,
    clinician: str | None = None,
    cap: int | None = None,
    skip: Data | None = None,
    previous: Path | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Serve the bedside page, an HTTP interface and CDS Hooks.

    With no FILE it serves a model of the demo's cohort. It runs until it is stopped, stores nothing, and logs no
    request. `date`, `horizon`, `threshold` and `max_age` hold for the cards of CDS Hooks too.

    Parameters
    ----------
    models
        A model, a table of predictions, or the path of either. Or a list of those, or a dict that names them.
    port : N
        Where to listen, or 0 for any free port. Default: 8765.
    host : ADDRESS
        The address to listen on. Any but loopback needs TLS, and the token for every request. Default: 127.0.0.1.
    certificate : FILE
        Serve over TLS, with this PEM certificate.
    key : FILE
        The certificate's PEM key.
    token_file : FILE
        Ask every request for the token in this file. By default one is made, and printed in the link.
    allow_hosts : NAMES
        The server's names, beside localhost and its addresses.
    allow_origins : URLS
        Other sites whose pages may call it, such as https://records.example.org.
    fhir : FILE.toml
        Where CDS Hooks finds the index date, and the codes of further inputs.
    cohort : DATA
        Serve this cohort's weekly list too. It is read afresh for each request.
    date : DATE
        The day of the list. By default, today.
    horizon : DURATION
        The span of the risk. By default 180 days, or the nearest that the model has.
    threshold : RISK
        The risk from which a patient is listed. Default: 0.1.
    max_age : DURATION
        A measurement that is older than this counts as missing. Default: 90.
    max_lag : DURATION
        Refuse an extract whose latest record is older than this. Default: 7.
    absent : NAMES
        Confirm that these measurements or events have truly stopped, or that nobody has them.
    appointments : DATA
        List only the patients who are booked in this table of patient_id and date.
    within : DURATION
        How far ahead an appointment counts. Default: 7.
    clinician : COLUMN
        Make a list for each value of this column, of the appointments or else of the patients.
    cap : N
        The most patients on each list. The others go in over_cap.
    skip : DATA
        Leave out the patients in this table, such as those already spoken to.
    previous : FILE
        Give the changes since this saved list. By default they are since a week ago.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("serve", locals())


def worklist(
    model: ModelOrPath,
    data: Data,
    *,
    date: Value | None = None,
    horizon: Value | None = None,
    threshold: float | None = None,
    max_age: Value | None = None,
    max_lag: Value | None = None,
    absent: Value | None = None,
    appointments: Data | None = None,
    within: Value | None = None,
    clinician: str | None = None,
    cap: int | None = None,
    skip: Data | None = None,
    previous: Path | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    save: Path | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """List the living patients whose risk is over a threshold, as of a date.

    The cohort needs a column index_date. Patients who cannot be scored are listed apart, and a stale extract or a
    missing feed is refused.

    Parameters
    ----------
    model
        A model, or the path of its file.
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    date : DATE
        The day of the list. By default, today.
    horizon : DURATION
        The span of the risk. By default 180 days, or the nearest that the model has.
    threshold : RISK
        The risk from which a patient is listed. Default: 0.1.
    max_age : DURATION
        A measurement that is older than this counts as missing. Default: 90.
    max_lag : DURATION
        Refuse an extract whose latest record is older than this. Default: 7.
    absent : NAMES
        Confirm that these measurements or events have truly stopped, or that nobody has them.
    appointments : DATA
        List only the patients who are booked in this table of patient_id and date.
    within : DURATION
        How far ahead an appointment counts. Default: 7.
    clinician : COLUMN
        Make a list for each value of this column, of the appointments or else of the patients.
    cap : N
        The most patients on each list. The others go in over_cap.
    skip : DATA
        Leave out the patients in this table, such as those already spoken to.
    previous : FILE
        Give the changes since this saved list. By default they are since a week ago.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    save : FILE
        Keep what was shown, for the next `previous`. It names patients.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("worklist", locals())


def monitor(
    model: ModelOrPath,
    data: Data,
    *,
    period: str | None = None,
    since: Value | None = None,
    horizons: Value | None = None,
    least_shift: float | None = None,
    reference: Data | None = None,
    where: Value | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    entry_column: str | None = None,
    death_value: Value | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    missing_codes: Value | None = None,
    deaths_complete_to: Value | None = None,
    code_map: Value | None = None,
    mapping: Path | None = None,
    index_cohort: Value | None = None,
    index_event: Value | None = None,
    report: Path | None = None,
    min_count: int | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Watch a model's inputs, risks and accuracy for drift, by calendar period.

    The cohort needs a column index_date. The command's exit status is 3 if there is any alarm.

    Parameters
    ----------
    model
        A model, or the path of its file.
    data
        A path, a pandas, polars or Arrow table of patients, a dict of patients, measurements and events, or the result
        of simulate.
    period : month|quarter|year
        The spans of the calendar that are compared with training. Default: quarter.
    since : DATE
        Raise no alarm for the periods before that of this date.
    horizons : TIMES
        The spans of the risks, such as 1m,3m,6m.
    least_shift : INDEX
        The population stability index that is worth an alarm. Default: 0.1.
    reference : DATA
        Compare with this cohort, and not with the model's training patients.
    where : COLUMN=VALUE
        Keep only the patients who match.
    id_column : COLUMN
        The patient's id, in every table. Default: patient_id.
    time_column : COLUMN
        Days from the index date to death or last contact. Default: time.
    event_column : COLUMN
        Whether the patient died. Default: event.
    entry_column : COLUMN
        Days from the index date until the patient came under observation.
    death_value : VALUE
        The event column's code for a death. Every other code is then censored.
    decimal : point|comma
        The decimal mark, where a file leaves it in doubt.
    encoding : NAME
        That of text which is not UTF-8, such as windows-1252 or utf-16.
    date_order : dmy|mdy
        Whether day or month comes first, where the dates leave it in doubt.
    missing_codes : VALUES
        Further cells that mean no value, such as -99,9999-12-31.
    deaths_complete_to : DATE
        Every death up to this date is known, so follow everybody to it and no further.
    code_map : FILES
        Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups.
    mapping : FILE.toml
        Read the cohort through this file's [mapping] section.
    index_cohort : ID
        In OMOP, the index date is the earliest start in this cohort.
    index_event : NAMES
        In OMOP or MEDS, the index date is the first record of these concepts or codes.
    report : FILE.html
        Write a page of charts and tables.
    min_count : N
        The report hides counts from 1 to under this, and what would reveal them. 0 hides none. Default: 11.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("monitor", locals())


def simulate(
    name: str,
    folder: Path | None = None,
    *,
    patients: int | None = None,
    extracted_on: Value | None = None,
    swing: float | None = None,
    growth: float | None = None,
    labs: int | None = None,
    decedents: bool | None = None,
    signal: float | None = None,
    covariates: int | None = None,
    out: Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
) -> Result:
    """Write a simulated cohort with known truth.

    The folder OUT gets the cohort's tables, and truth.csv with the effects that made it. Without OUT, they are the
    results.

    Cohorts:
      lung            advanced lung cancer, with albumin and ECOG that swing and recover
      hospice         hospice patients with log-normal survival, by performance status and age
      labs            routine labs at weekly visits, of which three drift most as death nears
      decline         steady and sudden declines before death, and the end-of-life care that follows each
      claims          46 treatments, 18 adverse events and diagnosis codes
      flat            normal covariates and a Weibull hazard, with no records

    Parameters
    ----------
    name
        One of the names above.
    folder
        A path.
    patients : N
        How many patients. Default: 2000.
    extracted_on : DATE|today
        Give index dates in the three years before this date, and nothing after it.
    swing : SD
        How far albumin swings about a patient's own level, in g/dL. 0 keeps the markers constant. Default: 0.45. For
        lung.
    growth : SHARE
        How much the markers' effects grow over the first year. 0 keeps them constant. Default: 0.5. For lung.
    labs : N
        How many labs. Default: 40. For labs.
    decedents : bool
        Give only patients who died, in their last year. For labs.
    signal : SD
        How much adverse events and diagnoses tell of the risk. 0 makes them noise. Default: 0.7. For claims.
    covariates : N
        How many covariates. Default: 20. For flat.
    out : DIR
        Write each table to this folder as CSV.
    threads : N
        How many threads to use, or 0 for all. Results do not depend on it. Default: 0.
    seed : N
        The seed of all random draws. Default: 1.
    quiet : bool
        Show no notes or progress. Warnings are still given.
    """
    return run_task("simulate", locals())
