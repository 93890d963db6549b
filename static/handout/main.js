// An exported file: a tour or a range of events, shown with the explorer's parts and no server.
import { captionOf, sentenceOf } from '../explorer/present/sentence.js';
import { mountParts } from '../explorer/source/parts.js';
import { mountCard } from '../explorer/tours/card.js';
import { arrivingAt, hasPictureToAskOver, labelOf, placeAfter, stateOf } from '../explorer/tours/stops.js';
import { Stage } from '../explorer/views/stage.js';
import { showTabs } from '../explorer/views/tabs.js';
import { byId, fill, make, show, toast } from '../lib/dom.js';
import { traceFacts } from '../lib/format.js';
import { drawIcons } from '../lib/icons.js';
import { prose } from '../lib/prose.js';
import { Signal, react } from '../lib/signal.js';
import { mountTheme, theme } from '../lib/theme.js';
import { mountAnalysis } from './analysis.js';
import { readContent } from './content.js';

/** @import { Place } from '../explorer/tours/stops.js' */

/** @type {Record<string, 1 | -1>} */
const KEY_STEPS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };
const TIMELINE_PERCENT = 44;
const NO_SOURCE = { status: 404, message: 'There was none when this file was made.' };

const { name, trace, is_tour: isTour, slides, texts } = await readContent();
const stops = slides.map(({ stop }) => stop);
/** Whether each slide is a state of the page that someone has set up, and not one of a range of events. */
const isChosen = isTour || slides.length === 1;

/** The slide in sight, which during a question is the one before. @param {Place} place */
const slideAt = ({ stop, asking }) => slides[Math.max(0, stop - (asking ? 2 : 1))];

/** @param {Place} place */
function settingsAt(place) {
  const { view, part } = stateOf(slideAt(place).stop);
  return { ...place, view, part, zoom: /** @type {import('../explorer/url.js').Camera | null} */ (null) };
}

function linkedPlace() {
  const number = Number(location.hash.slice(1));
  return arrivingAt(stops, slides[number - 1] ? number : 1);
}

const state = new Signal(settingsAt(linkedPlace()));
/** @param {Partial<typeof state.value>} change */
const amend = (change) => state.set({ ...state.value, ...change });
const slide = () => slideAt(state.value);

/** A range keeps the reader's choice of view; a tour has its own. @param {Place} place */
const goTo = (place) => amend(isTour ? settingsAt(place) : place);

/** @param {1 | -1} direction */
function step(direction) {
  const place = placeAfter(stops, state.value, direction);
  if (place) goTo(place);
  else toast(direction > 0 ? 'This is the end.' : 'This is the beginning.');
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTaken = event.defaultPrevented || event.altKey || /** @type {Element} */ (event.target).matches('.code');
  if (!KEY_STEPS[event.key] || isTaken) return;
  event.preventDefault();
  step(KEY_STEPS[event.key]);
}

/** @param {number} rank */
function select(rank) {
  const index = slides.findIndex(({ event }) => event.rank === rank);
  if (index < 0) toast(`Event #${rank} is not in this file.`);
  else goTo(arrivingAt(stops, index + 1));
}

async function mountView() {
  const stage = new Stage(byId('view-main'), {
    frame: { srcdoc: byId('data').dataset.frame ?? '' },
    camera: () => state.value.zoom,
    move: (zoom) => amend({ zoom }),
    select,
    onKey,
  });
  await stage.open();
  const chosen = () => slide().pictures.find(({ id }) => id === state.value.view) ?? slide().pictures[0];
  react(
    [state, theme],
    () => [slide().pictures, chosen(), theme.value],
    () => {
      const picture = chosen();
      const tabs = slide().pictures.map(({ id, title }) => ({ id, title, description: null }));
      byId('view').hidden = !picture;
      showTabs(tabs, picture?.id, (view) => amend({ view, zoom: null }));
      if (!picture) return stage.clear(null);
      show(byId('view-held'), picture.rank !== slide().event.rank && `as of #${picture.rank}`);
      const text = picture.text === null ? new Error(picture.error ?? '') : texts[picture.text];
      stage.draw({ ...picture, theme: theme.value, projected: false }, text);
    },
  );
  state.watch(() => stage.place());
}

function mountSource() {
  const display = mountParts((change) => 'part' in change && amend(change));
  /** @param {import('./content.js').KeptSource | null} source */
  const whole = (source) => source && { ...source, text: texts[source.text] };
  state.watch(({ part }) => {
    const { kernel, user } = slide();
    display(whole(kernel) ?? (user ? null : NO_SOURCE), whole(user), kernel ? part : 'user');
  });
}

/** @param {import('../lib/types.js').Detail[]} details @returns {HTMLElement} */
function fieldList(details) {
  const rows = details.flatMap(({ name: field, text, note, children }) => [
    make('dt', {}, field),
    make('dd', {}, children ? fieldList(children) : text, note && make('span', 'faint', ` ${note}`)),
  ]);
  return make('dl', {}, ...rows);
}

function mountEvent() {
  react([state], slide, ({ event }) => {
    fill(byId('caption'), ...captionOf(event, trace));
    fill(
      byId('field-list'),
      fieldList([{ name: 'event', text: event.name }, ...event.details.fields, ...event.details.context]),
    );
  });
}

function mountContents() {
  const rows = slides.map(({ stop, event }, index) => {
    const number = make('span', 'stop-number', isTour ? String(index + 1) : `#${event.rank}`);
    const label = make('span', 'grow', ...(isTour ? prose(labelOf(stop)) : [sentenceOf(event)]));
    const onclick = () => goTo(arrivingAt(stops, index + 1));
    return make('li', {}, make('button', { className: 'stop-link', onclick }, number, label));
  });
  fill(byId('slides'), ...rows);
  react(
    [state],
    () => state.value.stop,
    (number) => {
      rows.forEach((row, index) => row.classList.toggle('current', index === number - 1));
      const { offsetTop, offsetHeight } = rows[number - 1];
      byId('contents').scrollTop = offsetTop - (byId('contents').clientHeight - offsetHeight) / 2;
      byId('position').textContent = `${number} / ${slides.length}`;
      if (number > 1 || location.hash) location.replace(`${location.href.split('#')[0]}#${number}`);
    },
  );
  addEventListener('hashchange', () => linkedPlace().stop !== state.value.stop && goTo(linkedPlace()));
}

/** @param {import('./content.js').Slide} slide */
function remarkOn({ stop, pictures, lacks }) {
  const { view, report, maximised } = stateOf(stop);
  const isViewMissing = view && !report && maximised !== 'timeline' && !pictures.some(({ id }) => id === view);
  const missing = lacks ?? (isViewMissing && `the view “${view}”`);
  return Boolean(missing) && `In tracedeck this stop shows ${missing}, which is not in this file.`;
}

function mountTimelineAndReport() {
  const display = mountAnalysis(trace, texts);
  react([state], () => slides.indexOf(slide()), () => {
    const { stop, timeline, report } = slide();
    const isAboutEvent = !isChosen || (report === null && (timeline === null || stateOf(stop).maximised !== 'timeline'));
    byId('beside').hidden = !isAboutEvent;
    byId('workspace').hidden = report === null && !isAboutEvent;
    byId('timeline').style.setProperty('--share', `${stateOf(stop).timeline || TIMELINE_PERCENT}%`);
    display(slide());
  });
}

function mountTour() {
  const tell = mountCard(byId('tour-bar'), step);
  byId('tour-bar').hidden = false;
  react(
    [state],
    () => ({ stop: state.value.stop, asking: state.value.asking }),
    (place) => {
      tell({ stops, place, ordered: true, steerable: true, remark: remarkOn(slides[place.stop - 1]) });
      document.body.classList.toggle('concealed', place.asking && !hasPictureToAskOver(stops, place.stop));
    },
  );
}

drawIcons();
mountTheme();
byId('trace-title').textContent = document.title;
const facts = [...(name === document.title ? [] : [name]), ...traceFacts(trace), ...(trace.emulated ? ['emulated'] : [])];
fill(byId('trace-facts'), ...facts.map((fact) => make('span', {}, fact)));
byId('previous').onclick = () => step(-1);
byId('next').onclick = () => step(1);
addEventListener('keydown', onKey);
document.body.classList.toggle('single', slides.length === 1 && !isTour);
if (isTour) mountTour();
mountContents();
mountEvent();
mountTimelineAndReport();
mountSource();
await mountView();
amend({});
byId('sheet').ariaBusy = 'false';
