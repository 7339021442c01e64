// A click or a tap picks the nearest dot. Plotly's own selection would swallow a swipe, and miss under a finger.
const REACH = 32;
const SLIP = 10;

export default function ({ data, setTriggerValue }) {
  let start = null;
  const plotAt = (event) => event.target.closest?.(`${data.chart} .js-plotly-plot`);

  function press(event) {
    const plot = event.isPrimary && plotAt(event);
    start = plot ? { plot, x: event.clientX, y: event.clientY } : null;
  }

  // A swipe ends in pointercancel, and so never comes here.
  function release(event) {
    if (!start || Math.hypot(event.clientX - start.x, event.clientY - start.y) > SLIP) return;
    const distances = [...start.plot.querySelectorAll(".trace:first-child .point")].map((dot) => {
      const box = dot.getBoundingClientRect();
      return Math.hypot(box.x + box.width / 2 - start.x, box.y + box.height / 2 - start.y);
    });
    const nearest = Math.min(...distances);
    if (nearest <= REACH) setTriggerValue("row", start.plot.data[0].customdata[distances.indexOf(nearest)]);
    start = null;
  }

  window.pickDot?.abort();
  const listening = new AbortController();
  window.pickDot = listening;
  window.addEventListener("pointerdown", press, { capture: true, signal: listening.signal });
  window.addEventListener("pointerup", release, { capture: true, signal: listening.signal });
  return () => listening.abort();
}
