// Copies Streamlit's active theme to the root element, where theme.py's colours read it.
// It need not be the system's: a link can ask for one with embed_options.
{
  const app = document.querySelector('[data-testid="stApp"]');
  const follow = () => {
    document.documentElement.dataset.theme = getComputedStyle(app).colorScheme;
  };
  window.themeWatcher ??= new MutationObserver(follow);
  window.themeWatcher.observe(app, { attributeFilter: ["class"] });
  follow();
}
