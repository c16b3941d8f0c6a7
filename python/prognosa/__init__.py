"""Near-term survival prediction: the chance of death within weeks or months, updated at every visit.

>>> cohort = prognosa.simulate("lung")
>>> model = prognosa.fit("landmark", cohort, terms="age + varying(albumin)")
>>> model.predict(cohort, horizons="1m,6m").predictions
"""

try:
    from prognosa._core import InputError as InputError
    from prognosa._core import version as _version
except ImportError as error:
    raise ImportError(
        f"prognosa needs a conda environment that holds its libraries, as in docs/installing.md: {error}"
    ) from None

from prognosa._results import Model as Model
from prognosa._results import Result as Result
from prognosa._results import load as load
from prognosa._running import PrognosaWarning as PrognosaWarning
from prognosa._tasks import *  # noqa: F403

__version__ = _version()
