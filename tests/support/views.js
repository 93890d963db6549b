// Writes small views for tests, and reads the pictures that they give.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { writeFiles } from './files.js';
import { output, scratch } from './tracedeck.js';

export const svg = (content, attributes = 'width="400" height="300"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:td="urn:tracedeck:view"
    xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" ${attributes}>${content}</svg>`;

/** A stylesheet that imports the library. Its content starts on line 2. */
export const xsl = (content = '') =>
  `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:td="urn:tracedeck:view" \
xmlns="http://www.w3.org/2000/svg" xmlns:exsl="http://exslt.org/common" xmlns:str="http://exslt.org/strings" \
xmlns:func="http://exslt.org/functions" xmlns:my="urn:my" extension-element-prefixes="exsl func">\
<xsl:import href="tracedeck:library"/>\n${content}</xsl:stylesheet>`;

/** Writes a view and returns its folder. `queries` goes on line 3 of view.xml; `files` adds or replaces files. */
export function writeView(options) {
  const { id = 'test', parent = scratch(), filter = '', queries = '', template = svg(''), transform = xsl() } = options;
  const files = {
    'view.xml': `<view id="${id}" title="${options.title ?? 'Test'}">
      <match filter='${filter}'/><template href="template.svg"/><transform href="transform.xsl"/>
      ${queries}</view>`,
    'template.svg': template,
    'transform.xsl': transform,
    ...options.files,
  };
  return writeFiles(files, join(parent, id));
}

const ENTITIES = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
export const unescape = (text) =>
  text.replace(/&(#?)(\w+);/g, (_, number, name) => (number ? String.fromCodePoint(Number(name)) : ENTITIES[name]));

/** tracedeck's own XML as a tree of { tag, attributes, children, text, all(test), byId(id) }. Text leaves out tooltips. */
export function parse(xml) {
  const open = [{ children: [], text: '' }];
  for (const [, closes, tag, attributes, empty, text] of xml.matchAll(/<(\/?)([\w:]+)([^>]*?)(\/?)>|<\?.*?>|([^<]+)/g)) {
    if (text) open.at(-1).text += unescape(text);
    if (tag && !closes) {
      const pairs = [...attributes.matchAll(/([\w:-]+)="([^"]*)"/g)].map(([, name, value]) => [name, unescape(value)]);
      const node = { tag, attributes: Object.fromEntries(pairs), children: [], text: '' };
      node.all = (test) => node.children.flatMap((child) => [...(test(child) ? [child] : []), ...child.all(test)]);
      node.byId = (id) => node.all((each) => each.attributes.id === id)[0];
      open.at(-1).children.push(node);
      open.push(node);
    }
    if (closes || empty) {
      const done = open.pop();
      if (done.tag !== 'title' && done.tag !== 'style') open.at(-1).text += done.text;
    }
  }
  assert.equal(open.length, 1, 'the XML is not balanced');
  return open[0].children[0];
}

export const render = (trace, view, rank, ...args) =>
  parse(output(['render', trace, '--view', view, '--event', rank, ...args]));

/** The content of each <text>, in order. */
export const texts = (node) => node.all((each) => each.tag === 'text').map((each) => each.text);

/** The attributes of each element of this name. */
export const elements = (xml, tag) =>
  [...xml.matchAll(new RegExp(`<${tag} ([^>]*)>`, 'g'))].map(([, text]) =>
    Object.fromEntries([...text.matchAll(/(\w+)="([^"]*)"/g)].map((pair) => pair.slice(1))));
