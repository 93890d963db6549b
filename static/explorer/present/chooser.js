import { make } from '../../lib/dom.js';

/**
 * A list that gives up the focus after a choice with the mouse, so that Space and the arrows go on presenting.
 * @param {string} label @param {(value: string) => void} choose
 */
export function chooser(label, choose) {
  const select = make('select', { ariaLabel: label, title: label });
  let byPointer = false;
  select.addEventListener('pointerdown', () => (byPointer = true));
  select.addEventListener('keydown', () => (byPointer = false));
  select.onchange = () => {
    if (byPointer) select.blur();
    choose(select.value);
  };
  return select;
}
