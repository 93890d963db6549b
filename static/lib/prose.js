import { make } from './dom.js';

/** Text in which `this` is set as code. Nothing else is markup. @param {string} text */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? make('code', {}, part) : part));
