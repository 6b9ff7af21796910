"""The map of many words, flat or solid."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2vlab.analysis.map.layout import Focus, WordMap
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.figures.parts.scatter import (
    FONT_SIZE,
    POSITIONS,
    Frame,
    frame_around,
    label_trace,
    place_labels,
    plane_axes,
)
from w2vlab.figures.parts.theme import GREY, INK, colour, label, new_figure, translucent

HEIGHT, MARGINS = 700, 170
EYE = np.array([1.35, -1.35, 0.7])
_HOVER = "%{text}<extra></extra>"


@explains_arguments
def map_figure(
    layout: WordMap,
    clusters: Sequence[str] | None = None,
    focus: Focus | None = None,
    *,
    zoom: float = 1,
    width: int = 420,
) -> go.Figure:
    """Frequent words are labelled while there is room. Each point's customdata is its row.

    `focus` joins a word to its true neighbours, and `zoom` closes in on it, with more labels.
    """
    names = np.array([""] * len(layout.words) if clusters is None else clusters, object)
    size = 9 if len(names) < 200 else 6 if len(names) < 2500 else 4
    solid = layout.points.shape[1] == 3
    traces = [
        _points(layout, np.flatnonzero(names == name))
        | {
            "name": label(name),
            "marker": {"color": colour(index), "size": size / (1 + solid), "opacity": 0.6},
            "showlegend": clusters is not None,
        }
        for index, name in enumerate(dict.fromkeys(names))
    ]
    first = [] if focus is None else [row for row in (focus.row, *focus.near) if row is not None]
    if focus is not None:
        traces += _focus_traces(layout, focus, first)
    # Frequent words first, but a short one is usually grammar, and says little about its region.
    turns = np.argsort([row + 400 * (len(word) < 5) for row, word in enumerate(layout.words)])
    order = list(dict.fromkeys([*first, *turns.tolist()]))
    words, points = [layout.words[row] for row in order], layout.points[order]
    legend = {"orientation": "h", "yref": "container", "y": 0, "itemsizing": "constant"}
    if solid:
        scene = _scene(layout, points, words, width)
        return new_figure(traces, height=HEIGHT, legend=legend, scene=scene, dragmode="turntable")
    frame = frame_around(points, width, HEIGHT - MARGINS, equal=True)
    axes = plane_axes(frame, equal=True, ticks=False)
    if zoom > 1:
        scale = frame.scale * zoom
        half = np.array([width, HEIGHT - MARGINS]) / 2 / scale
        axes = plane_axes(Frame(points[0] - half, points[0] + half, scale), equal=True, ticks=False)
        # A wide screen shows more to either side, and has labels there too.
        axes["xaxis"]["constrain"] = "range"
        frame = Frame(points[0] - half * [2, 1], points[0] + half * [2, 1], scale)
    placed = place_labels(frame, points, words, required=len(first[:1]), obstacles=points[:60])
    text = label_trace(points, words, placed)
    text |= {"cliponaxis": zoom > 1, "customdata": [order[index] for index in placed]}
    text["textfont"]["weight"] = [700 if index < len(first) else 400 for index in placed]
    return new_figure(
        [*traces, text],
        x_title=layout.titles[0],
        y_title=layout.titles[1],
        height=HEIGHT,
        legend=legend,
        **axes,
    )


def _placed(points: np.ndarray) -> dict[str, Any]:
    kind = "scatter3d" if points.shape[1] == 3 else "scatter"
    return {"type": kind, **dict(zip("xyz", points.T.astype(np.float32), strict=False))}


def _points(layout: WordMap, rows: np.ndarray) -> dict[str, Any]:
    return _placed(layout.points[rows]) | {
        "mode": "markers",
        "text": np.array([label(layout.words[row]) for row in rows]),
        "customdata": rows.tolist(),
        "hovertemplate": _HOVER,
    }


def _focus_traces(layout: WordMap, focus: Focus, rows: list[int]) -> list[dict[str, Any]]:
    """Rings on the word and its neighbours, and a spoke to each, however far it was drawn."""
    quiet = {"hoverinfo": "skip", "showlegend": False}
    scale = 1 if layout.points.shape[1] == 2 else 0.7
    sizes = [scale * (17 if row == focus.row else 11) for row in rows]
    ring = {"symbol": "circle-open", "size": sizes, "color": INK, "opacity": 0.8}
    traces = [_placed(layout.points[rows]) | quiet | {"mode": "markers", "marker": ring}]
    if focus.row is not None:
        spokes = layout.points[[row for near in focus.near for row in (focus.row, near)]]
        line = {"color": translucent(GREY, 0.8), "width": 1.2}
        traces.append(_placed(spokes) | quiet | {"mode": "lines", "line": line})
    return traces


def _scene(layout: WordMap, points: np.ndarray, words: list[str], width: int) -> dict[str, Any]:
    """A few labels, chosen to stay apart as first seen. Text traces in 3-D would read markup."""
    # A cube with one scale on every axis, so that the whole map is in view and undistorted.
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    half = 0.52 * np.ptp(points, axis=0).max() or 1
    seen, corner = _on_screen((points - centre) / (2 * half)), np.array([width, HEIGHT]) / 2
    frame = Frame(-corner, corner, np.ones(2))
    annotations = []
    for row, position in place_labels(frame, seen, words, required=1, most=30).items():
        across, up = POSITIONS[position]
        annotations.append(
            dict(zip("xyz", points[row].tolist(), strict=True))
            | {
                "text": label(words[row]),
                "showarrow": False,
                "xanchor": ("center", "left", "right")[across],
                "yanchor": ("middle", "bottom", "top")[up],
                "font": {"color": INK, "size": FONT_SIZE},
            }
        )
    style = {"showticklabels": False, "showspikes": False, "showgrid": True, "zeroline": False}
    axes = {
        f"{name}axis": style
        | {
            "title": {"text": title.partition(" (")[0]},
            "range": [middle - half, middle + half],
            "gridcolor": GREY,
            "nticks": 4,
        }
        for name, title, middle in zip("xyz", layout.titles, centre.tolist(), strict=True)
    }
    camera = {"eye": dict(zip("xyz", EYE.tolist(), strict=True))}
    return {"annotations": annotations, "camera": camera, "aspectmode": "cube", **axes}


def _on_screen(points: np.ndarray) -> np.ndarray:
    """Points of the unit cube in pixels from the middle, through Plotly's 45-degree lens."""
    right = np.cross([0, 0, 1], EYE)
    across, up, towards = (points @ unit(way) for way in (right, np.cross(EYE, right), EYE))
    focal_length = (HEIGHT - MARGINS) / 2 / np.tan(np.pi / 8)
    return (focal_length * np.array([across, up]) / (np.linalg.norm(EYE) - towards)).T
