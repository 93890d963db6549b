// Small source trees, and traces whose events point into them.
import { execFileSync } from 'node:child_process';
import { writeTrace } from './ctf.js';
import { output, scratch } from './tracedeck.js';

/** The files by which a tree is known for a whole kernel of this version. */
export function kernelFiles(version) {
  const [major, minor, patch] = version.split('.');
  return { Makefile: `VERSION = ${major}\nPATCHLEVEL = ${minor}\nSUBLEVEL = ${patch}\n`, 'kernel/fork.c': '' };
}

export const kernelEnv = { domain: 'kernel', tracer_name: 'tracedeck', kernel_release: '6.1.7-amd64' };

/** A trace with one event for each site, such as 'function-entry?symbol=f'. */
export function traceOfSites(sites, options = {}) {
  return writeTrace({
    classes: Object.fromEntries(sites.map((_, i) => [`e${i}`, {}])),
    uris: Object.fromEntries(sites.map((site, i) => [`e${i}`, `tracedeck:${site}`])),
    events: sites.map((_, i) => ({ name: `e${i}`, time: i })),
    env: kernelEnv,
    ...options,
  });
}

/** Options under which tracedeck sees the folder as all that the machine has installed. */
export const installed = (folder = scratch()) => ({ env: { TRACEDECK_SYSROOT: folder, XDG_CACHE_HOME: scratch() } });

export const sourceOf = (trace, rank, args, options) =>
  JSON.parse(output(['source', trace, '--event', rank, '--format', 'json', ...args], options));

export const place = ({ file, line }) => `${file}:${line}`;

export const gcc = (cwd, ...args) => execFileSync('gcc', ['-g', ...args], { cwd });
