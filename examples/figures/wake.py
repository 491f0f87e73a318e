"""The wake behind a cylinder, by a lattice Boltzmann method: a figure with arrows, and a montage for a paper."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import gridreel

WIDTH, HEIGHT, SPEED, RELAXATION = 200, 60, 0.1, 1.82
#: The nine ways that a particle moves, and the share that goes each way in a fluid at rest.
MOVES = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
SHARES = np.outer([1, 4, 1], [1, 4, 1]).reshape(9, 1, 1) / 36
rows, columns = np.indices((HEIGHT, WIDTH))
cylinder = np.hypot(columns - 40, rows - 28) < 7.5


def equilibrium(density: NDArray[np.float64], velocity: NDArray[np.float64]) -> NDArray[np.float64]:
    along = 3 * np.tensordot(MOVES, velocity, 1)
    settled: NDArray[np.float64] = density * SHARES * (1 + along + along**2 / 2 - 1.5 * (velocity**2).sum(axis=0))
    return settled


def velocities() -> NDArray[np.float64]:
    """The last 20 of many fields, once the wake has begun to swing."""
    inflow = equilibrium(np.ones((HEIGHT, WIDTH)), np.array([np.full((HEIGHT, WIDTH), it) for it in (SPEED, 0)]))
    # A cross-current at the start sets the wake swinging sooner.
    particles = equilibrium(np.ones((HEIGHT, WIDTH)), np.array([SPEED + 0 * rows, 0.05 * np.sin(columns / 12)]))
    fields = []
    for step in range(3000):
        particles[:, :, 0] = inflow[:, :, 0]
        particles[:, :, -1] = particles[:, :, -2]
        density = particles.sum(axis=0)
        velocity = np.tensordot(MOVES.T, particles, 1) / density
        collided = particles + RELAXATION * (equilibrium(density, velocity) - particles)
        collided[:, cylinder] = particles[::-1, cylinder]
        particles = np.array([np.roll(it, move, (1, 0)) for it, move in zip(collided, MOVES, strict=True)])
        if step % 22 == 0:
            fields.append(np.where(cylinder, 0, velocity) / SPEED)
    return np.array(fields[-20:])


u, v = velocities().swapaxes(0, 1)
vorticity = (np.gradient(v, axis=2) - np.gradient(u, axis=1)) * 100
vorticity[:, cylinder] = np.inf

look: dict[str, Any] = {"cmap": "RdBu_r", "vcenter": 0, "vmax": 25, "colors": {np.inf: "black"}, "legend": "ω (1/s)"}
look |= {"origin": "lower", "extent": (0, 2, 0, 0.6), "xlabel": "x (m)", "ylabel": "y (m)"}
gridreel.save(sys.argv[1], vorticity, arrows=(u, v), names={np.inf: "body", "arrows": "m/s"}, fps=20, **look)
gridreel.save(sys.argv[2], vorticity, montage=6, names={np.inf: "body"}, paper="85x50mm", **look)
