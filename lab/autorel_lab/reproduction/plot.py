"""Draws the tables of shares as bars."""

import math
from pathlib import Path
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from autorel_lab.reproduction.tables import Entry, Rate, Share, Table

PLOTTED = {"accuracy": 2, "families": 6, "traits": 2, "removed_atoms": 2, "options": 2, "revision": 1,
           "network": 1, "guessing": 1}  # fmt: skip
"""The tables that are drawn, and how many of their columns."""
ACROSS = 2


def plot(tables: list[Table], path: Path) -> None:
    shown = [table for table in tables if table.key in PLOTTED]
    down = max(1, math.ceil(len(shown) / ACROSS))
    figure = Figure((7.5 * ACROSS, 4.5 * down), layout="constrained")
    for number, table in enumerate(shown, 1):
        _draw(figure.add_subplot(down, ACROSS, number), table)
    figure.savefig(path, dpi=90)


def _draw(axes: Axes, table: Table) -> None:
    columns = table.columns[1:][: PLOTTED[table.key]]
    thickness = 0.8 / len(columns)
    for index, column in enumerate(columns):
        percents = [_percent(row[index]) for row in table.rows.values()]
        places = np.arange(len(percents)) + (index + 0.5) * thickness - 0.4
        bars = axes.barh(places, percents, thickness, label=column)
        axes.bar_label(bars, fmt="%.2f", padding=2, fontsize=6 if len(columns) > 2 else 9)
    axes.set_yticks(range(len(table.rows)), [fill(name, 32) for name in table.rows], fontsize=9)
    axes.set(title=fill(table.title, 50), xlim=(0, 112), xticks=range(0, 101, 20), xlabel="% right")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=3, frameon=False)


def _percent(entry: Entry) -> float:
    return 100 * float(entry) if isinstance(entry, Rate | Share) else math.nan
