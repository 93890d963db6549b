// A classic script, so that the theme is set before anything is painted. lib/theme.js takes over from here.
{
  let chosen = null;
  try {
    chosen = localStorage.getItem('tracedeck.theme');
  } catch {
    // Storage is forbidden: follow the system.
  }
  const dark = chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
}
