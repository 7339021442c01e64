// Save image: the panels as they are shown, with the bar, R² and F, on one slide.
import { frameOf } from "./axes.js";
import { halvesOf, sharesOf } from "./bar.js";
import { paintF } from "./f-picture.js";
import { SUMS_AGAINST } from "./figure.js";
import { colourOf, paint, STEP_OF } from "./painter.js";
import { setFont, shorten } from "./pen.js";

const [WIDTH, HEIGHT, DENSITY] = [1024, 576, 2.5]; // 2,560 by 1,440 pixels
const [GAP, HEAD, INSET] = [10, 34, 14];
const CELL = { width: (WIDTH - 3 * GAP) / 2, height: (HEIGHT - 3 * GAP) / 2 };

export function saveImage({ store, figure, find }) {
  find('[data-tool="save"]').onclick = () => {
    if (!figure.geometry) return;
    const canvas = Object.assign(document.createElement("canvas"), {
      width: WIDTH * DENSITY,
      height: HEIGHT * DENSITY,
    });
    const pen = { context: canvas.getContext("2d"), theme: { ...figure.theme, unit: 1 } };
    const { context, theme } = pen;
    context.scale(DENSITY, DENSITY);
    context.fillStyle = theme.paper;
    context.fillRect(0, 0, WIDTH, HEIGHT);
    const cells = figure.panels.map(
      ({ name }) =>
        () =>
          paintPanel(pen, name, store, figure.viewNow()),
    );
    [...cells, () => paintResults(pen, store, find(".equation").textContent)].forEach((paintCell, i) => {
      context.save();
      context.translate(GAP + (i % 2) * (CELL.width + GAP), GAP + Math.floor(i / 2) * (CELL.height + GAP));
      context.beginPath();
      context.roundRect(0, 0, CELL.width, CELL.height, 10);
      context.strokeStyle = store.edited ? theme.whatIf : theme.edge;
      context.stroke();
      context.clip();
      paintCell();
      context.restore();
    });
    canvas.toBlob((image) => {
      const href = URL.createObjectURL(image);
      Object.assign(document.createElement("a"), { href, download: "regression-lab.png" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  };
}

// Returns the text's width.
function write(
  pen,
  text,
  x,
  y,
  { colour = pen.theme.ink, size = 15, weight = 400, align = "left", room = WIDTH } = {},
) {
  const { context } = pen;
  setFont(pen, size, weight);
  Object.assign(context, { fillStyle: colour, textAlign: align });
  const shown = shorten(context, text, room);
  context.fillText(shown, x, y);
  return context.measureText(shown).width;
}

const numberOf = (store, name) => (store.ui.masked ? "?" : store.picture.numbers[name]);

function paintPanel(pen, name, store, view) {
  const { context, theme } = pen;
  const { scene } = view;
  if (store.reveals(STEP_OF[name])) {
    const [symbol, title] = scene.headings[name];
    const strong = { colour: colourOf(theme, scene, name), size: 17, weight: 700 };
    const sum = numberOf(store, scene.simpler ? SUMS_AGAINST[name] : name);
    write(pen, title, INSET + write(pen, symbol, INSET, 19, strong) + 7, 19, { colour: theme.muted });
    write(pen, sum, CELL.width - INSET, 19, { ...strong, align: "right" });
  }
  context.translate(0, HEAD);
  context.beginPath();
  context.rect(0, 0, CELL.width, CELL.height);
  context.clip();
  const panel = { name, context, width: CELL.width, height: CELL.height - HEAD };
  paint({ ...panel, frame: frameOf(panel, scene, theme) }, view, theme);
}

function paintResults(pen, store, equation) {
  const { context, theme } = pen;
  const { picture, ui } = store;
  const across = CELL.width - 2 * INSET;
  const number = (name) => numberOf(store, name);
  const small = { colour: theme.muted, size: 12.5, room: across };
  if (store.reveals("line") && !ui.masked) paintEquation(pen, equation, across);
  const notes = [store.edited && "With what-if changes", picture.words.cases, picture.scene.note];
  write(pen, notes.filter(Boolean).join(". "), INSET, CELL.height - 16, small);
  if (picture.own) return;
  if (store.reveals("ssm") && !ui.masked) paintBar(pen, store, across);

  const [r2, f] = picture.against
    ? [
        ["ΔR²", "gain", "r2Change"],
        ["F-change", "dfChange", "fChange", "pChange"],
      ]
    : [
        ["R²", "model", "r2"],
        ["F", "dfModel", "f", "p"],
      ];
  if (store.reveals("r2")) paintRatio(pen, 118, r2[0], number(r2[1]), [number("total"), theme.total], number(r2[2]));
  if (!store.reveals("f")) return;
  const below = [`${number("residual")} ÷ ${number("dfResidual")}`, theme.residual];
  paintRatio(pen, 174, f[0], `${number(r2[1])} ÷ ${number(f[1])}`, below, number(f[2]));
  if (ui.masked || !picture.chance) return;
  write(pen, `df ${number(f[1])}, ${number("dfResidual")}; ${number(f[3])}`, INSET, 214, small);
  context.translate(CELL.width - INSET - 150, 100);
  paintF(context, { width: 150, height: 112 }, picture, theme);
}

// A long one takes two lines, and is broken before a term.
function paintEquation(pen, equation, room) {
  setFont(pen, 15);
  if (pen.context.measureText(equation).width <= room) return write(pen, equation, INSET, 20);
  setFont(pen, 12);
  const lines = ["", ""];
  for (const term of equation.split(/(?= [+−] )/)) {
    lines[lines[1] || (lines[0] && pen.context.measureText(lines[0] + term).width > room) ? 1 : 0] += term;
  }
  for (const [i, line] of lines.entries()) write(pen, line.trim(), INSET, 13 + 15 * i, { size: 12, room });
}

function paintBar(pen, store, across) {
  const { context, theme } = pen;
  const explained = store.picture.sums.model / store.picture.sums.total;
  const rest = { text: "left over", start: explained, width: 1 - explained, shade: 100, colour: theme.residual };
  for (const { text, start, width, shade, colour = theme.model } of [...sharesOf(store), rest]) {
    const [left, length] = [INSET + start * across, width * across];
    for (const [fillStyle, globalAlpha] of [
      [colour, 1],
      [theme.ink, 1 - shade / 100],
    ]) {
      Object.assign(context, { fillStyle, globalAlpha }).fillRect(left, 38, Math.max(0, length - 1), 26);
    }
    context.globalAlpha = 1;
    const style = { colour: theme.paper, size: 12, weight: 600, align: "center" };
    setFont(pen, style.size, style.weight);
    const fits = (line) => context.measureText(line).width < length - 6;
    const lines = [[text], halvesOf(text)].find((lines) => lines.every(fits)) ?? [];
    for (const [i, line] of lines.entries()) write(pen, line, left + length / 2, 57 - 6 * lines.length + 12 * i, style);
  }
  const brace = { size: 13, weight: 700, align: "center" };
  write(pen, "SSm", INSET + (explained / 2) * across, 76, { ...brace, colour: theme.model });
  write(pen, "SSr", INSET + ((1 + explained) / 2) * across, 76, { ...brace, colour: theme.residual });
}

function paintRatio(pen, y, name, above, [below, colour], value) {
  const { context, theme } = pen;
  const left = INSET + write(pen, `${name} =`, INSET, y, { size: 17 }) + 7;
  const style = { size: 14, weight: 600, align: "center" };
  setFont(pen, style.size, style.weight);
  const width = Math.max(...[above, below].map((text) => context.measureText(text).width));
  write(pen, above, left + width / 2, y - 10, { ...style, colour: theme.model });
  write(pen, below, left + width / 2, y + 12, { ...style, colour });
  const equals = write(pen, " = ", left + width + 3, y, { size: 17 });
  context.fillRect(left, y, width, 1);
  write(pen, value, left + width + equals + 5, y, { size: 26, weight: 700 });
}
