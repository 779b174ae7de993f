"""Writes the two simulated examples: uv run python resources/examples/simulate.py"""

from pathlib import Path

import numpy as np
import pandas as pd

HERE = Path(__file__).parent
rng = np.random.default_rng(11)

ill = rng.random(240) < 0.3
shared = rng.normal(size=240)
pd.DataFrame(
    {
        "patient_id": np.arange(1001, 1241),
        "site": rng.choice(["north", "south"], 240),
        "outcome": np.where(ill, "ill", "well"),
        "marker A (mg/L)": np.exp(2 + 0.75 * ill + 0.3 * shared + rng.normal(0, 0.4, 240)).round(1),
        "marker B (U/L)": (62 + 13 * ill + 7 * shared + rng.normal(0, 12, 240)).round().astype(int),
    }
).to_csv(HERE / "markers.csv", index=False, lineterminator="\n")

animals = np.array(["cat", "dog", "fox", "wolf"])
places = np.array([[0, 2.6], [2.2, 0.4], [-0.4, 0.6], [2.6, -1]])
sizes = np.array([0.35, 0.35, 0.2, 0.1])
actual = rng.choice(4, 600, p=sizes)
seen = places[actual] + rng.normal(size=(600, 2))
odds = sizes * np.exp(-((seen[:, None] - places) ** 2).sum(axis=2) / 2)
table = pd.DataFrame(odds / odds.sum(axis=1, keepdims=True), columns="prob_" + animals).round(4)
table.insert(0, "actual", animals[actual])
table.insert(0, "image", [f"photo_{number:03}.jpg" for number in range(1, 601)])
table.to_csv(HERE / "animals.csv", index=False, lineterminator="\n")
