"""Iterative solvers for the linear models. They only multiply by the data, and yield as they do."""

from collections import deque
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from treelab.arrays import Floats
from treelab.jobs import Job, scale_progress

Objective: TypeAlias = Callable[[Floats], Job[tuple[float, Floats]]]
"""Returns a cost and its gradient."""

Product: TypeAlias = Callable[[Floats], Job[Floats]]
"""Multiplies a vector by a matrix."""

HISTORY = 20
"""How many of its latest steps L-BFGS learns the curvature from."""

MAX_ITERATIONS = 10_000
SUFFICIENT_DECREASE = 1e-4

COST_TOLERANCE = 1e-14
"""L-BFGS stops when a step promises less than this share of the cost, which is near rounding."""

RESIDUAL_TOLERANCE = 1e-12
"""LSQR stops when the residuals are this small, or this near to a right angle with the columns."""


def lbfgs(objective: Objective, start: Floats) -> Job[Floats]:
    """Return the minimum of a smooth convex cost, by L-BFGS with backtracking."""
    point, history = start, deque[tuple[Floats, Floats, float]](maxlen=HISTORY)
    cost, gradient = yield from scale_progress(objective(point), 0, 0)
    for iteration in range(MAX_ITERATIONS):
        step, done = -_inverse_hessian_times(gradient, history), _share_done(iteration)
        while (promised := -(gradient @ step)) > COST_TOLERANCE * max(cost, 1):
            new_cost, new_gradient = yield from scale_progress(objective(point + step), done, done)
            if new_cost <= cost - SUFFICIENT_DECREASE * promised:
                break
            step /= 2
        else:
            break
        change = new_gradient - gradient
        if (curvature := float(step @ change)) > 0:
            history.append((step, change, curvature))
        point, cost, gradient = point + step, new_cost, new_gradient
    return point


def _inverse_hessian_times(
    gradient: Floats, history: deque[tuple[Floats, Floats, float]]
) -> Floats:
    """The two-loop recursion over past steps, the changes of gradient, and their dot products."""
    if not history:
        return gradient / max(float(np.linalg.norm(gradient)), 1)
    result, amounts = gradient.copy(), []
    for step, change, curvature in reversed(history):
        amounts.append(step @ result / curvature)
        result -= amounts[-1] * change
    _, change, curvature = history[-1]
    result *= curvature / (change @ change)
    for (step, change, curvature), amount in zip(history, reversed(amounts), strict=True):
        result += (amount - change @ result / curvature) * step
    return result


def lsqr(times: Product, transposed_times: Product, y: Floats) -> Job[Floats]:
    """Return the smallest weights that fit y by least squares, by Paige and Saunders's LSQR.

    The names are those of their paper. Each v is also made orthogonal to all before it, so that
    it ends within as many steps as the matrix has rank, however nearly collinear the columns are.
    """
    u, beta = _normalised(y)
    v, alpha = _normalised((yield from scale_progress(transposed_times(u), 0, 0)))
    weights, direction, basis = np.zeros(len(v)), v, v[None]
    phi_bar, rho_bar, matrix_norm = beta, alpha, alpha
    smallest_residual = RESIDUAL_TOLERANCE * beta
    for iteration in range(min(len(y), len(v))):
        if phi_bar <= smallest_residual or abs(rho_bar) <= RESIDUAL_TOLERANCE * matrix_norm:
            break
        done = _share_done(iteration)
        u, beta = _normalised((yield from scale_progress(times(v), done, done)) - alpha * u)
        v = (yield from scale_progress(transposed_times(u), done, done)) - beta * v
        v, alpha = _normalised(v - (basis @ v) @ basis)
        basis, matrix_norm = np.vstack((basis, v)), max(matrix_norm, alpha, beta)

        rho = np.hypot(rho_bar, beta)
        cosine, sine = rho_bar / rho, beta / rho
        weights += cosine * phi_bar / rho * direction
        direction = v - sine * alpha / rho * direction
        phi_bar, rho_bar = sine * phi_bar, -cosine * alpha
    return weights


def _normalised(vector: Floats) -> tuple[Floats, float]:
    length = float(np.linalg.norm(vector))
    return vector / (length or 1), length


def _share_done(iteration: int) -> float:
    """A guess, since the number of iterations is not known ahead: fifty is usual."""
    return iteration / (iteration + 50)
