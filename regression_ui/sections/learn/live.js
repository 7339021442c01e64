// Sliders that flip through frames which Python has drawn ahead, so the figure moves while one is held.
export default function ({ data: { body, sliders, frames }, parentElement }) {
  const find = (selector) => [...parentElement.querySelectorAll(selector)];
  const [strip] = find(".live-sliders");
  // New frames for the same sliders leave them where they are, also under the finger.
  if (strip.dataset.made !== sliders) strip.innerHTML = sliders;
  strip.dataset.made = sliders;
  find(".live-body")[0].innerHTML = body;
  const [inputs, places] = [find("input"), find(".moving")];

  strip.oninput = () => {
    const position = inputs.reduce((before, input) => before * (Number(input.max) + 1) + input.valueAsNumber, 0);
    const { stops, parts } = frames[position];
    for (const [i, place] of places.entries()) place.innerHTML = parts[i];
    for (const [i, input] of inputs.entries()) {
      input.setAttribute("aria-valuetext", stops[i]);
      input.nextElementSibling.textContent = stops[i];
    }
  };
  strip.oninput();
}
