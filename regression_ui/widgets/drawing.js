const shown = new WeakMap();

export default function ({ data, parentElement }) {
  if (shown.get(parentElement) === data.html) return;
  shown.set(parentElement, data.html);
  const holder = parentElement.querySelector(".drawing") ?? parentElement.appendChild(document.createElement("div"));
  holder.className = "drawing";
  holder.innerHTML = data.html;
  for (const button of holder.querySelectorAll("[data-opens]")) {
    const dialog = button.nextElementSibling;
    button.onclick = () => dialog.showModal();
    dialog.onclick = (event) => event.detail < 2 && dialog.close();
    // Escape would also close Streamlit's dialog behind it.
    dialog.onkeydown = (event) => event.stopPropagation();
  }
}
