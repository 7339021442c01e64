// The reverse of encoder.py. Pictures that were sent ahead are kept by name, so that none has to travel twice.
const MOST_HELD = 128;
const MOST_TOLD = 64; // fewer, so that what Python was told of outlasts the answers that are on their way

const held = new Map();

export function heldNames() {
  return [...held.keys()].slice(-MOST_TOLD);
}

export function unpack({ body, arrays }, buffer, start) {
  const revive = (value) => {
    if (value?.$array) {
      const [offset, length] = arrays[value.$array];
      return new Float64Array(buffer.slice(start + offset, start + offset + 8 * length));
    }
    if (value && typeof value === "object") for (const key of Object.keys(value)) value[key] = revive(value[key]);
    return value;
  };
  const { pictures, ahead, order, ...answer } = revive(body);
  const steps = ahead.flatMap(({ picture: name, order, ...step }) => {
    const picture = pictures[name] ?? held.get(name);
    if (!picture) return []; // that drop waits for Python
    held.delete(name);
    held.set(name, picture);
    return [{ ...step, picture: inOrder(picture, order) }];
  });
  for (const name of [...held.keys()].slice(0, -MOST_HELD)) held.delete(name);
  return { ...answer, picture: inOrder(answer.picture, order), ahead: steps };
}

function inOrder(picture, order) {
  if (!order) return picture;
  const { equation, shares, rotation } = order;
  const places = shares.map(([name]) => picture.parts.findIndex(({ variable }) => variable === name));
  const parts = places.map((place, i) => ({ ...picture.parts[place], ss: shares[i][1] }));
  const overlaps = picture.overlaps && places.map((place) => picture.overlaps[place]);
  return { ...picture, parts, overlaps, rotation, words: { ...picture.words, equation } };
}
