// What only the browser knows about the page. Styles read it from the root element.
if (!window.hasShell) {
  window.hasShell = true;
  const { dataset } = document.documentElement;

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

  // A link to the open page would drop its own part of the address and write it again, which gives Back needless stops.
  // It is needed only to call off another choice, which the server may not have answered yet.
  let leftFrom = null;
  const follow = (event) => {
    const page = event.target.closest(".st-key-menu a")?.getAttribute("href").split("?")[0];
    if (page === undefined) return;
    const here = location.pathname;
    if (here.endsWith(`/${page}`) && leftFrom !== here) {
      event.preventDefault();
      event.stopPropagation();
    } else leftFrom = here;
  };
  window.addEventListener("click", follow, true);
}
