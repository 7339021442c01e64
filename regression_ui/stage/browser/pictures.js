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
  const { pictures, ahead, ...answer } = revive(body);
  const steps = ahead.flatMap(({ picture: name, order, ...step }) => {
    const picture = pictures[name] ?? held.get(name);
    if (!picture) return []; // that drop waits for Python
    held.delete(name);
    held.set(name, picture);
    return [{ ...step, picture: order ? inOrder(picture, order) : picture }];
  });
  for (const name of [...held.keys()].slice(0, -MOST_HELD)) held.delete(name);
  return { ...answer, ahead: steps };
}

function inOrder(picture, { equation, shares }) {
  const parts = shares.map(([name, ss]) => ({ ...picture.parts.find(({ variable }) => variable === name), ss }));
  return { ...picture, parts, words: { ...picture.words, equation } };
}
