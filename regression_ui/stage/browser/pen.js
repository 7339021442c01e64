// The strokes that everything on a canvas is made of. A pen is { context, frame, theme, view }.

export function circle(context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

const star = (points, turn, radii) =>
  Array.from({ length: points }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * (i + turn)) / points, radii[i % radii.length]];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
// After the circle: a triangle, a square, a diamond, a triangle on its tip and a star.
const SHAPES = [
  null,
  star(3, 0, [1.45]),
  star(4, 0.5, [1.25]),
  star(4, 0, [1.35]),
  star(3, 0.5, [1.45]),
  star(8, 0, [1.6, 0.6]),
];

// A group's dot.
export function marker(context, group, x, y, radius) {
  if (SHAPES[group]) {
    context.beginPath();
    for (const [dx, dy] of SHAPES[group]) context.lineTo(x + dx * radius, y + dy * radius);
  } else circle(context, x, y, radius);
  context.fill();
}

// A path through points in shares of the panel. NaN lifts the pen.
export function trace({ context, frame }, [xs, ys], order = xs.keys()) {
  let lifted = true;
  for (const i of order) {
    const gap = Number.isNaN(xs[i] + ys[i]);
    if (!gap) context[lifted ? "moveTo" : "lineTo"](frame.x(xs[i]), frame.y(ys[i]));
    lifted = gap;
  }
}

export function ink({ context, theme }, colour, width, dash = []) {
  context.strokeStyle = colour;
  context.lineWidth = width * theme.unit;
  context.lineJoin = "round";
  context.setLineDash(dash.map((length) => length * theme.unit));
  context.stroke();
  context.setLineDash([]);
}

export function stroke(pen, points, colour, width, dash, order) {
  pen.context.beginPath();
  trace(pen, points, order);
  ink(pen, colour, width, dash);
}

export function setFont({ context, theme }, size, weight = 400) {
  context.font = `${weight} ${size * theme.unit}px ${theme.font}`;
  context.textBaseline = "middle";
}

// Text with a halo, readable over marks.
export function label(pen, text, x, y, colour = pen.theme.muted, align = "left", weight = 400) {
  const { context, theme } = pen;
  setFont(pen, 13.5, weight);
  context.textAlign = align;
  context.lineJoin = "round";
  context.lineWidth = 4 * theme.unit;
  context.strokeStyle = theme.paper;
  context.strokeText(text, x, y);
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

// Cuts from the middle: a survey's questions, like numbered groups, often differ only at the end.
export function shorten(context, text, room) {
  const { width } = context.measureText(text);
  if (width <= room) return text;
  const kept = Math.max(1, Math.floor((text.length * room) / width) - 2);
  const tail = Math.floor(kept / 3);
  return `${text.slice(0, kept - tail)}…${text.slice(text.length - tail)}`;
}
