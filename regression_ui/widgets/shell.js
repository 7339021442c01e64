// What only the browser knows about the page. Styles read it from the root element.
if (!window.hasShell) {
  window.hasShell = true;
  const { dataset } = document.documentElement;
  const pageOf = (link) => link.getAttribute("href").split("?")[0];

  // Streamlit's active theme need not be the system's: a link can ask for one with embed_options.
  const app = document.querySelector('[data-testid="stApp"]');
  const followTheme = () => {
    dataset.theme = getComputedStyle(app).colorScheme;
  };
  new MutationObserver(followTheme).observe(app, { attributeFilter: ["class"] });
  followTheme();

  // An upload must quote this cookie, which browsers withhold from a frame on another site.
  const isInForeignFrame = window.parent !== window && !window.frameElement;
  if (isInForeignFrame && !document.cookie.includes("_streamlit_xsrf=")) dataset.uploads = "refused";

  // The menu's group opens by its button. Any other click closes it, as does Escape.
  const groupButton = () => document.querySelector(".st-key-menu-group button");
  const isOpen = () => groupButton()?.getAttribute("aria-expanded") === "true";
  const setOpen = (open) => groupButton()?.setAttribute("aria-expanded", open);
  window.addEventListener("click", ({ target }) => setOpen(target === groupButton() && !isOpen()), true);
  window.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    setOpen(false);
    groupButton().focus();
  });

  // The menu's links name only a page, and the server then adds the model. Until then the address is no stop for Back.
  const push = history.pushState.bind(history);
  history.pushState = (state, title, to) => {
    const isCompletion = !location.search && new URL(to, location.href).pathname === location.pathname;
    return isCompletion ? history.replaceState(state, title, to) : push(state, title, to);
  };
  // A link that is copied, or opened in a new tab, has to carry the model itself.
  const complete = ({ target }) => {
    const link = target.closest?.(".st-key-menu a");
    link?.setAttribute("href", pageOf(link) + location.search);
  };
  for (const type of ["pointerdown", "focusin"]) window.addEventListener(type, complete, true);

  // A link to the open page would drop its own part of the address and write it again, which gives Back needless stops.
  // It is needed only to call off another choice, which the server may not have answered yet.
  let leftFrom = null;
  const follow = (event) => {
    const link = event.target.closest(".st-key-menu a");
    if (!link) return;
    const here = location.pathname;
    if (here.endsWith(`/${pageOf(link)}`) && leftFrom !== here) {
      event.preventDefault();
      event.stopPropagation();
    } else leftFrom = here;
  };
  window.addEventListener("click", follow, true);
}
