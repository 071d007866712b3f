"""Charts and the battle wheel. Each has its own dark ground, to read in either theme, and type for a phone."""

import io
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.render.message import shortened

if TYPE_CHECKING:
    from matplotlib.figure import Figure

GROUND, INK, GOLD, SLATE, DIM = "#23252b", "#f2f3f5", "#f0b232", "#4a5160", "#31343c"
SPOKES = 8
NAMES_ON_A_SPOKE = 3


def _figure(height: float) -> "Figure":
    from matplotlib.figure import Figure  # slow to import, and most actions need no picture

    return Figure(figsize=(6, height), dpi=120, facecolor=GROUND)


def _png(figure: "Figure") -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png")
    return image.getvalue()


def bars(
    title: str, first: int, heights: Sequence[float], *, dim_first: bool = False, even: float | None = None
) -> bytes:
    """Chances in percent, or with `even`, counts against that line."""
    figure = _figure(4)
    axes = figure.add_axes((0.15, 0.13, 0.82, 0.72), facecolor=GROUND)
    colors = [SLATE if dim_first and not n else GOLD for n in range(len(heights))]
    if len(heights) <= 60:
        axes.bar(range(first, first + len(heights)), heights, color=colors)
    else:
        axes.stairs(heights, [first + n - 0.5 for n in range(len(heights) + 1)], fill=True, color=GOLD)
    if even is None:
        axes.yaxis.set_major_formatter("{x:g}%")
    else:
        axes.axhline(even, color=INK, linestyle="--", linewidth=2)
    axes.set_title(title, color=INK, fontsize=20, pad=14, parse_math=False)
    axes.locator_params(axis="x", integer=True, nbins=11 if first + len(heights) < 100 else 5, min_n_ticks=1)
    axes.locator_params(axis="y", nbins=4)
    axes.tick_params(colors=INK, labelsize=17, length=0, pad=6)
    axes.spines[:].set_visible(False)
    return _png(figure)


def wheel(now: str, spokes: Sequence[tuple[str, Sequence[str]]]) -> bytes:
    """Clockwise from the top, starting with those who are up."""
    figure = _figure(6)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.pie(
        [1] * len(spokes),
        colors=[GOLD if not n else SLATE if names else DIM for n, (_, names) in enumerate(spokes)],
        startangle=90 + 180 / len(spokes),
        counterclock=False,
        radius=1.22,
        wedgeprops={"width": 0.9, "edgecolor": GROUND, "linewidth": 4},
    )
    for n, (label, names) in enumerate(spokes):
        angle = math.pi / 2 - 2 * math.pi * n / len(spokes)
        shown = (
            list(names)
            if len(names) <= NAMES_ON_A_SPOKE
            else [*names[: NAMES_ON_A_SPOKE - 1], f"+{len(names) - NAMES_ON_A_SPOKE + 1} more"]
        )
        texts = ((0.45, label.split()[-1], 17), (0.89, "\n".join(shortened(name, 10) for name in shown), 15))
        for radius, text, size in texts:
            axes.text(
                radius * math.cos(angle),
                radius * math.sin(angle),
                text,
                color=INK if n else GROUND,
                fontsize=size,
                ha="center",
                va="center",
                parse_math=False,
            )
    axes.text(0, 0, now.replace(" ", "\n"), color=INK, fontsize=19, fontweight="bold", ha="center", va="center")
    return _png(figure)
