// The pages of the manual, and the commands that they show.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './tracedeck.js';

export const manual = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`);
export const pages = ['README.md', ...manual, ...readdirSync(join(root, 'samples')).map((name) => `samples/${name}/README.md`)];
export const readPage = (page) => readFileSync(join(root, page), 'utf8');

/** On one line, without a prompt or a comment. */
const tidy = (line) => line.replace(/\s*\\\n\s*/g, ' ').replace(/\s+# .*/, '').trim().replace(/^\$ /, '');

/** A `console` block's commands, each with a pattern of the output shown below it, where `...` is any text. */
export function consoleCommands(body) {
  const literal = (text) => text.replace(/[^\w\s]/g, '\\$&').replace(/ +/g, ' +');
  return [...body.matchAll(/^\$ (.*)\n((?:[^$].*\n)*)/gm)].map(([, command, shown]) => ({
    command,
    expected: new RegExp(shown.trim().split(/ ?\.\.\. ?/).map(literal).join('[^]*')),
  }));
}

/** In order: each line of an indented block, each command of a `console` block, and each `sh` block whole. */
export function commandsOf(text) {
  return [...text.matchAll(/^```(\w*).*\n([^]*?)^```|(?<=\n\n)(?: {4}.*\n)+/gm)].flatMap(([block, language, body]) => {
    if (language === 'console') return consoleCommands(body);
    if (language === 'sh') return [{ command: body.trim(), isScript: true }];
    return language === undefined ? block.split(/(?<!\\)\n/).filter(Boolean).map((line) => ({ command: tidy(line) })) : [];
  });
}
