"""The jobs that are timed: what prognosa runs, and what a peer runs for the same answer."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import mean
from typing import Any

Tables = dict[str, list[dict[str, Any]]]


@dataclass(frozen=True)
class Job:
    name: str
    simulation: str  # and its options
    patients: int
    commands: list[str]  # DATA stands for the cohort, and FRESH for new patients, whose folder the peer then gets too
    peer_script: str  # and any arguments after the cohort
    peer_parts: list[str]  # the peer's time is its reading plus its fastest way to do each of these
    answers: Callable[[Tables], dict[str, float]]  # from the last command, under the names that the peer prints
    tolerance: float = 1e-5
    check: str = ""  # an untimed last command
    setup: tuple[str, ...] = ()  # untimed first commands
    fresh_ratio: float = 1  # the new patients for each in the cohort
    may_do_better: bool = False  # the answers are scores, which must only not fall short of the peer's

    @property
    def has_fresh(self) -> bool:
        return any("FRESH" in command for command in [*self.commands, self.check])


def landmark_answers(tables: Tables) -> dict[str, float]:
    """The full model at 6 months, with a horizon of 3."""
    rows = [row for row in tables["metrics"] if (row["model"], row["at"], row["horizon"]) == ("full", 182.625, 91.3125)]
    return {row["metric"]: row["estimate"] for row in rows}


def cox_answers(tables: Tables) -> dict[str, float]:
    return {"loglik": tables["summary"][0]["loglik"], "global_statistic": tables["tests"][-1]["statistic"]}


def search_answers(tables: Tables) -> dict[str, float]:
    return {"loglik": tables["summary"][0]["loglik"]}


def cross_validation_answers(tables: Tables) -> dict[str, float]:
    cox, spline = (row["estimate"] for row in tables["metrics"] if row["horizon"] == 7)
    return {"brier_day7_cox": cox, "brier_day7_rp": spline}


def lasso_answers(tables: Tables) -> dict[str, float]:
    return {"first_estimate": tables["coefficients"][0]["estimate"]}


def panel_answers(tables: Tables) -> dict[str, float]:
    return {"planted_auc": next(row["auc"] for row in tables["sizes"] if row["size"] == 3)}


def auc_answer(tables: Tables) -> dict[str, float]:
    return {"auc": tables["metrics"][0]["estimate"]}


def care_answers(tables: Tables) -> dict[str, float]:
    return {"hospice_odds_ratio": tables["outcomes"][0]["odds_ratio"]}


def concordance_answer(tables: Tables) -> dict[str, float]:
    return {"c_antolini": mean(row["estimate"] for row in tables["metrics"] if row["metric"] == "c_antolini")}


def albumin_answer(tables: Tables) -> dict[str, float]:
    return {"mean_albumin": mean(row["albumin"] for row in tables["snapshots"] if row["albumin"] is not None)}


def network_fits(options: str) -> list[str]:
    shared = "--terms . --dropout 0.1 --epochs 20 --patience 0"
    return [f"fit {network} DATA {shared} {options} -o {network}.model" for network in NETWORKS]


NETWORKS = ["deepsurv", "deephit", "nnet-survival", "cox-time"]
SMALL = "--layers 32,32 --batch-size 256 --learning-rate 0.01"
LARGE = "--layers 256,256,256,256 --batch-size 512 --learning-rate 0.001"
CURVES = f"evaluate {'.model '.join(NETWORKS)}.model FRESH --horizons 1y --metrics c_antolini,ibs --bootstrap 0"
TREES = "--rounds 300 --leaves 31 --learning-rate 0.05 --bins 255 --patience 0"
LAMBDA = 0.0001
FIXED = "age + sex + smoking + mutation + race + histology + treatment + weight + lymphocytes"
VARYING = "varying(albumin) + varying(ecog)"
FIT_LANDMARK = "fit landmark DATA --where split=train --at 0:12m:1m --periods none"

JOBS = [
    Job(
        name="landmark",
        simulation="lung",
        patients=14_605,
        commands=[
            f"fit cox DATA --where split=train --terms '{FIXED} + albumin + ecog' -o static.model",
            f"{FIT_LANDMARK} --terms '{VARYING}' -o dynamic.model",
            f"{FIT_LANDMARK} --terms '{VARYING} + {FIXED}' -o full.model",
            "evaluate static.model dynamic.model full.model DATA --where split=test --at 0:12m:1m"
            " --horizons 15d,1m,3m,6m --metrics auc,brier --bootstrap 100",
        ],
        peer_script="landmark.R",
        peer_parts=["landmark_study"],
        answers=landmark_answers,
    ),
    Job(
        name="cox",
        simulation="flat",
        patients=1_000_000,
        commands=["fit cox DATA --terms . -o cox.model"],
        peer_script="cox.R",
        peer_parts=["cox_fit", "cox_zph"],
        answers=cox_answers,
    ),
    Job(
        name="cross-validation",
        simulation="hospice",
        patients=590,
        commands=[
            "compare DATA --models cox,royston-parmar --scale normal --knots 2 --terms pps --folds 10 --repeats 20"
            " --horizons 1:100:1 --metrics brier --bootstrap 0"
        ],
        peer_script="parametric.R",
        peer_parts=["rp_cross_validation"],
        answers=cross_validation_answers,
        tolerance=5e-3,  # each side draws its own folds
    ),
    Job(
        name="search",
        simulation="hospice",
        patients=100_000,
        commands=["fit royston-parmar DATA --terms pps"],
        peer_script="parametric.R",
        peer_parts=["rp_grid"],
        answers=search_answers,
    ),
    Job(
        name="search-continuous",
        simulation="hospice",
        patients=100_000,
        commands=["fit royston-parmar DATA --terms 'pps + age'"],
        peer_script="parametric.R age",
        peer_parts=["rp_grid"],
        answers=search_answers,
    ),
    Job(
        name="lasso",
        simulation="flat --covariates 500",
        patients=20_000,
        commands=[f"fit cox DATA --terms . --penalty lasso --lambda {LAMBDA}"],
        peer_script=f"lasso.R {LAMBDA}",
        peer_parts=["lasso_path"],
        answers=lasso_answers,
        tolerance=5e-3,  # glmnet's own accuracy, at its default threshold
    ),
    *(
        Job(
            name=f"panel-{size}",
            simulation="labs --decedents",
            patients=2693,
            commands=[f"fit panel DATA --size {size} --horizons 1m:6m:1m --select split=test"],
            peer_script=f"panel.py {size}",
            peer_parts=["panel"],
            answers=panel_answers,
            tolerance=1e-4,  # scikit-learn's own accuracy
        )
        for size in (3, 4)
    ),
    *(
        Job(
            name=name,
            simulation="flat --covariates 559",
            patients=26_525,
            commands=[f"fit boosted DATA --terms . --horizons 180 {options} -o trees.model"],
            check="evaluate trees.model FRESH --horizons 180 --metrics auc --bootstrap 0",
            peer_script="boosted.py",
            peer_parts=["trees"],
            answers=auc_answer,
            tolerance=0.007,  # 0.005 of AUC
            may_do_better=True,
        )
        for name, options in [
            ("boosted", ""),
            ("boosted-300", TREES),
            ("boosted-300-all-terms", f"{TREES} --feature-fraction 1 --leaf-ridge 0"),
        ]
    ),
    Job(
        name="trajectories",
        simulation="decline",
        patients=10_200,
        commands=[
            "trajectories DATA --measure albumin --worse low --outcomes hospice,inpatient_death,icu_30d,chemo_14d"
            " --adjust 'age + sex + stage + ecog' --missing impute"
        ],
        peer_script="trajectories.R",
        peer_parts=["outcomes"],
        answers=care_answers,
        tolerance=0.15,  # the peer clusters other scores
    ),
    *(
        Job(
            name=f"networks-{size}",
            simulation="flat --covariates 90",
            patients=14_312,
            commands=network_fits(options),
            check=CURVES,
            fresh_ratio=0.5,
            peer_script=f"networks.py {size}",
            peer_parts=["training"],
            answers=concordance_answer,
            tolerance=0.015,
            may_do_better=True,
        )
        for size, options in [("small", SMALL), ("large", LARGE)]
    ),
    Job(
        name="curves",
        simulation="flat --covariates 90",
        patients=14_312,
        setup=tuple(network_fits(SMALL)),
        commands=[CURVES],
        fresh_ratio=7,
        peer_script="networks.py small",
        peer_parts=["curves"],
        answers=concordance_answer,
        tolerance=0.015,
        may_do_better=True,
    ),
    *(
        Job(
            name=f"snapshots-{peer}",
            simulation="labs",
            patients=34_200,
            commands=["snapshots DATA --terms '. - tumour - site - split' --at 0:12m:1m --out tables"],
            check="snapshots DATA --terms albumin --at 6m",
            peer_script=script,
            peer_parts=["snapshots"],
            answers=albumin_answer,
        )
        for peer, script in [("data.table", "snapshots.R"), ("polars", "snapshots.py")]
    ),
]
