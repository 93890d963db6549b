// Each bundled view at the first and the last event of lttng-busy that it matches, over HTTP.
import assert from 'node:assert/strict';
import { serve } from '../support/tracedeck.js';
import { writeView, xsl } from '../support/views.js';

const RUNS = 15;

/** No bundled view keeps a `latest` of LTTng's events, so this one stands for a user's. */
const keyed = {
  id: 'keyed-state',
  filter: '$name == "syscall_*"',
  queries: `<latest name="files" key="$tid fd" filter="fd present"><until filter='$name == "syscall_entry_close"'/></latest>
    <history name="rare" filter='$name == "sched_process_fork"' same="$tid"/>`,
};

const endless = {
  id: 'endless',
  filter: '$rank == 0',
  transform: xsl(`<xsl:variable name="many" select="str:tokenize(str:padding(1000, 'x'), '')"/>
    <xsl:template match="/"><xsl:value-of select="count($many[$many[$many[$many[false()]]]])"/></xsl:template>`),
};

export default async function (bench) {
  const server = await serve([await bench.busyTrace(), '--views', writeView(keyed), '--views', writeView(endless)]);
  const [{ id }] = await server.indexed();
  const base = `/api/traces/${id}`;

  async function renderMs(view, rank) {
    const start = performance.now();
    const response = await server.get(`${base}/events/${rank}/views/${view.id}.svg?theme=light`);
    const body = await response.text();
    assert.equal(response.status, 200, body);
    return performance.now() - start;
  }

  async function medianMs(view, ranks) {
    const times = [];
    for (const { rank } of ranks) times.push(await renderMs(view, rank));
    return times.sort((a, b) => a - b)[times.length >> 1];
  }

  async function matches(view, offset) {
    for (;;) {
      const page = await server.json(`${base}/events?offset=${offset}&limit=${RUNS}&filter=${encodeURIComponent(view.filter)}`);
      if (page.complete) return page;
    }
  }

  for (const view of (await server.json(`${base}/views`)).views) {
    const first = await matches(view, 0);
    if (first.total < RUNS) continue;
    const last = await matches(view, first.total - RUNS);
    const indexingMs = await renderMs(view, last.events.at(-1).rank);
    const [earlyMs, lateMs] = [await medianMs(view, first.events), await medianMs(view, last.events)];
    const peer = `${earlyMs.toFixed(1)} ms at its first; ${indexingMs.toFixed(0)} ms once, to index its state`;
    bench.row({ what: `The view ${view.id} at its last events`, value: lateMs, unit: 'ms', target: '<= 30', peer });
  }

  const start = performance.now();
  assert.match(await (await server.get(`${base}/events/0/views/endless.svg`)).text(), /was stopped/);
  bench.row({ what: 'An endless view is stopped', value: performance.now() - start, unit: 'ms', target: '<= 2000' });
  await server.stop();
}
