// Tour files for tests, and a server with a data folder of its own.
import { scratch } from './tracedeck.js';

export const tourOf = (stops, members = {}) => ({
  format: 'tracedeck-tour',
  version: 1,
  title: 'Tea',
  ...members,
  stops,
});

/** Options for serve() and run(). */
export const ownData = () => ({ env: { XDG_DATA_HOME: scratch() } });
