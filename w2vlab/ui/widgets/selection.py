"""A chart whose points can be clicked, on the dot or on its printed label, and lassoed."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from w2vlab.ui.widgets.display import chart

# Plotly's own click takes the nearest dot, which is seldom the one whose label is under the
# pointer, and it takes none while the lasso is in hand. Each mark's datum holds its customdata.
_CLICKS = """
export default ({data: key, setTriggerValue}) => {
  const listening = new AbortController(), options = {capture: true, signal: listening.signal};
  const under = (event, marks, reach) => {
    const plot = event.target.closest?.(`.st-key-${key} .draglayer`)?.closest(".js-plotly-plot");
    let nearest;
    for (const mark of plot?.querySelectorAll(`.scatterlayer ${marks}`) ?? []) {
      const box = mark.getBoundingClientRect(), {clientX: x, clientY: y} = event;
      const beside = Math.max(box.left - x, x - box.right, 0), middle = (box.top + box.bottom) / 2;
      const gap = Math.hypot(2 * beside, y - middle);
      if (gap <= reach && mark.__data__.data !== undefined) [nearest, reach] = [mark, gap];
    }
    return nearest?.__data__.data;
  };
  const pointAt = event => under(event, "text", 9) ?? under(event, ".point", 14);
  let pressed;
  document.addEventListener("pointerdown", event => {
    pressed = {event, point: pointAt(event)};
  }, options);
  document.addEventListener("pointerup", ({clientX, clientY}) => {
    if (pressed?.point === undefined) return;
    const moved = Math.hypot(clientX - pressed.event.clientX, clientY - pressed.event.clientY);
    if (moved < 5) setTriggerValue("point", pressed.point);
  }, options);
  document.addEventListener("mousemove", event => {
    if (event.target.closest?.(`.st-key-${key} .draglayer`))
      event.target.style.cursor = pointAt(event) === undefined ? "" : "pointer";
    // Over a label, the tooltip of some other dot would mislead, so Plotly is told "nowhere".
    if (!event.buttons && under(event, "text", 9) !== undefined)
      Object.defineProperty(event, "clientX", {value: -1e4});
  }, options);
  return () => listening.abort();
};
"""


def selectable_chart(
    figure: Any,
    alt: str,
    key: str,
    on_click: Callable[[int], None],
    on_outline: Callable[[Any], None],
) -> None:
    """`on_click` gets a point's customdata, and `on_outline` Streamlit's lasso or box selection."""

    def outlined() -> None:
        if (selection := st.session_state[key].selection).lasso or selection.box:
            on_outline(selection)

    def clicked() -> None:
        if (point := st.session_state[f"{key}-clicks"].point) is not None:
            on_click(point)

    always = {"displayModeBar": True}
    chart(figure, alt, key, on_select=outlined, selection_mode=("lasso", "box"), config=always)
    clicks = st.components.v2.component("point_clicks", js=_CLICKS)
    clicks(key=f"{key}-clicks", data=key, on_point_change=clicked, height=0)
