// The theme is the reader's own preference: it is kept in the browser, and no link carries it.
import { byId } from './dom.js';
import { setIcon } from './icons.js';
import { Signal, react } from './signal.js';
import { withStorage } from './storage.js';

const KEY = 'tracedeck.theme';
const systemDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = () => (systemDark.matches ? 'dark' : 'light');

export const theme = new Signal(document.documentElement.dataset.theme ?? 'light');

/** Choosing what the system has anyway goes back to following the system. @param {string} name */
function choose(name) {
  theme.set(name);
  withStorage(() => (name === systemTheme() ? localStorage.removeItem(KEY) : localStorage.setItem(KEY, name)));
}

export const toggleTheme = () => choose(theme.value === 'dark' ? 'light' : 'dark');

export function mountTheme() {
  const button = byId('theme');
  button.onclick = toggleTheme;
  systemDark.onchange = () => theme.set(systemTheme());
  react(
    [theme],
    () => theme.value,
    (name) => {
      document.documentElement.dataset.theme = name;
      if (name === 'dark') setIcon(button, 'sun', 'Switch to the light theme');
      else setIcon(button, 'moon', 'Switch to the dark theme');
    },
  );
}
