// The timeline and the report of a slide, drawn by the explorer's own panes.
import { selected, trace } from '../explorer/model.js';
import { chosenKind } from '../explorer/reports/kinds.js';
import { scope } from '../explorer/reports/lead.js';
import { mountResult, refreshReport } from '../explorer/reports/pane.js';
import { startCamera } from '../explorer/timeline/camera.js';
import { catalogue, laneById } from '../explorer/timeline/catalogue.js';
import { mountDrawing } from '../explorer/timeline/drawing.js';
import { followPalette } from '../explorer/timeline/palette.js';
import { mountRows } from '../explorer/timeline/rows.js';
import { headline } from '../explorer/timeline/tip.js';
import { durationOf } from '../explorer/timeline/viewport.js';
import { stateOf } from '../explorer/tours/stops.js';
import { byId, fill, make, show } from '../lib/dom.js';
import { formatDuration, plural } from '../lib/format.js';
import { kept } from './api.js';
import { state } from './store.js';

/** @import { Slide } from './content.js' */

function describeTimeline() {
  const { point, left_out: leftOut } = kept.timeline ?? {};
  const { lane: id, filter } = state.value;
  const lane = laneById(id);
  const details = point?.details?.map((pair) => make('span', {}, pair.join(' '))) ?? [];
  fill(
    byId('timeline-status'),
    lane && point && make('span', 'part', ...headline(lane, point), ...details),
    filter && make('span', 'part', 'Filter', make('code', {}, filter)),
  );
  show(byId('lanes-message'), Boolean(leftOut) && `${plural(leftOut ?? 0, 'more lane')} of the trace did not fit into this file.`);
}

function describeReport() {
  const { kind, by } = chosenKind(state.value);
  const { tid, latency, report } = state.value;
  const span = scope();
  const thread = catalogue.value?.lanes.find((lane) => lane.kind === 'states' && lane.tid === tid);
  const terms = [
    kind.groupings[by].title && `by ${kind.groupings[by].title.toLowerCase().replace('cpu', 'CPU')}`,
    report === 'latency' && `from ${latency.start} to ${latency.stop}`,
    tid !== null && `of ${thread?.title ?? 'thread'} ${tid}`,
    span ? `in the selected ${formatDuration(durationOf(span))}` : 'in the whole trace',
  ];
  fill(byId('report-title'), kind.title, make('span', 'faint', ` ${terms.filter(Boolean).join(', ')}`));
}

/** Returns what shows a slide. @param {import('../lib/types.js').Trace} facts @param {string[]} texts */
export function mountAnalysis(facts, texts) {
  trace.set(facts);
  followPalette();
  startCamera();
  const { slices, refresh } = mountDrawing();
  mountRows();
  mountResult();
  let shown = '';

  /** @param {Slide} slide */
  return ({ stop, event, timeline, report }) => {
    selected.set(event);
    const subject = JSON.stringify([stop.state, timeline, report]);
    if (subject === shown) return;
    shown = subject;
    kept.timeline = timeline === null ? null : JSON.parse(texts[timeline]);
    kept.reports = report === null ? [] : JSON.parse(texts[report]);
    byId('timeline').hidden = timeline === null;
    byId('reports').hidden = report === null;
    catalogue.set(kept.timeline?.catalogue ?? null);
    state.set({ ...stateOf(stop), ...(report === null && { report: null }) });
    slices.forget();
    refresh();
    refreshReport();
    describeTimeline();
    describeReport();
  };
}
