"""Centred noise laws; see docs/simulating.md."""

from verify.noises.atoms import Discrete, from_samples
from verify.noises.closed_forms import DoubleExponential, Gaussian, StudentT
from verify.noises.drivers import Given, Isotropic
from verify.noises.noise import Continuous, Noise
from verify.noises.power_tails import Lomax, Pareto
from verify.noises.scipy_law import SciPyLaw
from verify.noises.stable_law import Stable

discrete = Discrete
double_exponential = DoubleExponential
from_scipy = SciPyLaw
gaussian = Gaussian
given = Given
isotropic = Isotropic
lomax = Lomax
pareto = Pareto
stable = Stable
student_t = StudentT

__all__ = [
    "Continuous",
    "Discrete",
    "DoubleExponential",
    "Gaussian",
    "Given",
    "Isotropic",
    "Lomax",
    "Noise",
    "Pareto",
    "SciPyLaw",
    "Stable",
    "StudentT",
    "discrete",
    "double_exponential",
    "from_samples",
    "from_scipy",
    "gaussian",
    "given",
    "isotropic",
    "lomax",
    "pareto",
    "stable",
    "student_t",
]
