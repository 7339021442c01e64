// The bar: SSt, split into a share for each predictor in order of entry, and what is left over.
import { copyOf, setAttribute, setText, show } from "./dom.js";

const SHADES = [100, 48, 80, 32]; // percentages of SSm's colour; the rest is ink, so that a label stays readable
export const shadeOf = (position) => SHADES[position % SHADES.length];
const percent = (share) => `${100 * share}%`;

// A label's two lines, as even as its words allow.
export function halvesOf(text) {
  const offMiddle = (at) => Math.abs(at - text.length / 2);
  const spaces = [...text.matchAll(/(?<!^\+) /g)].map(({ index }) => index);
  const [at = text.length] = spaces.sort((a, b) => offMiddle(a) - offMiddle(b));
  return [text.slice(0, at), text.slice(at + 1)];
}

// Each predictor's stretch, in shares of the bar. A single predictor is simply SSm.
export function sharesOf(store) {
  const { parts, sums } = store.picture;
  let start = 0;
  return parts.map(({ variable, ss }, position) => {
    const width = ss / sums.total;
    start += width;
    const text = parts.length > 1 ? `${position ? "+ " : ""}${store.label(variable)}` : "explained";
    return { variable, text, start: start - width, width, shade: shadeOf(position) };
  });
}

export function bar({ store, find }) {
  const [track, rest, ghost] = [".track", ".track .rest", ".track .ghost"].map(find);
  const elements = new Map();

  function elementFor(variable) {
    if (!elements.has(variable)) {
      elements.set(variable, copyOf(find("#share")));
      elements.get(variable).dataset.variable = variable;
      track.prepend(elements.get(variable));
    }
    return elements.get(variable);
  }

  return () => {
    const { picture, shown } = store;
    if (picture.problem) return;
    const { total, model, residual } = picture.sums;
    const shares = sharesOf(store);
    for (const [variable, element] of elements) {
      if (shares.some((share) => share.variable === variable)) continue;
      element.remove();
      elements.delete(variable);
    }
    shares.forEach(({ variable, text, start, width, shade }, position) => {
      const element = elementFor(variable);
      const overlap = picture.live ? null : picture.overlaps?.[position];
      Object.assign(element.style, { left: percent(start), width: percent(width) });
      element.style.setProperty("--shade", `${shade}%`);
      element.style.setProperty("--own", percent(overlap ? Math.min(1, overlap.own / total / width || 0) : 1));
      for (const [i, half] of halvesOf(text).entries()) setText(element.firstElementChild.children[i], half);
      setAttribute(element, "data-hint", overlap?.words ?? "");
      setAttribute(element, "aria-label", overlap?.words ?? text);
      element.tabIndex = overlap ? 0 : -1;
    });

    // For the student's own line the parts need not fill SSt, and the bar shows that.
    const longest = Math.max(total, model + residual);
    for (const [name, value] of Object.entries({ total, model, residual })) {
      find(`.bar .brace.${name}`).style.width = percent(value / longest);
    }
    find(".track .whole-model").style.width = percent(picture.own ? model / longest : 0);
    Object.assign(rest.style, { left: percent(model / longest), width: percent(residual / longest) });
    const split = picture.against ? 1 - picture.against.before / total : shown.change?.split;
    show(ghost, Number.isFinite(split) && !picture.own && (picture.against || !picture.live));
    ghost.style.left = percent(split ?? 0);
  };
}
