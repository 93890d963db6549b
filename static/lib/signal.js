/**
 * A value that tells its watchers when it is set.
 * @template T
 */
export class Signal {
  /** @type {Set<(value: T) => void>} */
  #watchers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    for (const watcher of this.#watchers) watcher(this.value);
  }

  /** @param {(value: T) => void} watcher */
  watch(watcher) {
    this.#watchers.add(watcher);
  }
}

/**
 * Runs `effect` now, and again whenever the signals change what `select` returns, compared as JSON.
 * @template T
 * @param {Signal<any>[]} signals
 * @param {() => T} select
 * @param {(selected: T) => void} effect
 */
export function react(signals, select, effect) {
  /** @type {string | undefined} */
  let last;
  function check() {
    const selected = select();
    const key = JSON.stringify([selected]);
    if (key === last) return;
    last = key;
    effect(selected);
  }
  for (const signal of signals) signal.watch(check);
  check();
}
