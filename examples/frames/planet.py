"""A ringed planet, lit from the upper left, as a Netpbm picture."""

import sys

import numpy as np

HEIGHT, WIDTH, TILT, OPENING = 800, 1130, 0.36, 0.4
down, across = (np.mgrid[:HEIGHT, :WIDTH] - np.array([HEIGHT, WIDTH]).reshape(2, 1, 1) / 2) / 262
x, y = across * np.cos(TILT) - down * np.sin(TILT), across * np.sin(TILT) + down * np.cos(TILT)
z = np.sqrt(np.clip(1 - x * x - y * y, 0, 1))

light = np.clip(-0.62 * x - 0.42 * y + 0.66 * z, 0, 1) ** 0.7
bands = 0.86 + 0.14 * np.sin(13 * (y - OPENING * z))
globe = (0.13 + 0.87 * light * bands)[..., None] * np.array([1.0, 0.86, 0.6])
picture = np.where((z > 0)[..., None], globe, np.array([0.02, 0.03, 0.09]))

radius = np.hypot(x, y / OPENING)
rings = np.interp(radius, [1.3, 1.34, 1.72, 1.74, 1.82, 1.84, 2.08, 2.1], [0, 0.6, 1, 0, 0, 0.8, 0.55, 0])
shows = (rings > 0) & ((z == 0) | (y > 0))
picture[shows] = rings[shows][:, None] * np.array([0.8, 0.9, 1.0])
sys.stdout.buffer.write(b"P6 %d %d 255\n" % (WIDTH, HEIGHT) + (255 * picture).astype(np.uint8).tobytes())
