import { createHash } from "node:crypto";
import type { GraphNode, Report } from "../model/report.ts";
import { shortType } from "../model/urn.ts";
import { changeLines } from "./change-lines.ts";
import { type Cell, layout } from "./graph-layout.ts";
import { COLORS, edgesOf } from "./graph-text.ts";
import { type Line, SIGN_STYLES } from "./line.ts";
import { planSections, planSummary, planTitle } from "./report-text.ts";
import { fit, oneLine, unpainted } from "./text.ts";

const BOX = { width: 210, height: 48, across: 270, down: 66, margin: 16 };

const STYLE = `
:root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif }
body { margin: 0; height: 100vh; display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr) }
header { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 4px 20px; align-items: baseline; padding: 12px 16px;
  border-bottom: 1px solid #8885 }
h1 { font-size: 18px; margin: 0 } h2 { font-size: 14px; margin: 16px 0 4px; overflow-wrap: anywhere }
input { margin-left: auto; font: inherit; padding: 4px 8px }
main, aside { overflow: auto } aside { padding: 0 16px 16px; border-left: 1px solid #8885 }
pre { margin: 0; font: 12px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere }
rect { fill: Canvas; stroke: currentColor; stroke-width: 1.5 } .group rect { stroke-dasharray: 5 3 }
text { fill: CanvasText; font-size: 13px } text + text { fill: currentColor; font-size: 11px }
.edge { fill: none; stroke: #8889; marker-end: url(#arrow) } .parent { stroke-dasharray: 4 4 } marker { fill: #888 }
.near { stroke: CanvasText; stroke-width: 1.5 } .chosen rect { stroke-width: 3.5 } .faint { opacity: 0.2 }
article { display: none; padding-bottom: 16px; border-bottom: 1px solid #8885 } article:target { display: block }
.green { color: ${COLORS.create} } .red { color: ${COLORS.delete} } .yellow { color: ${COLORS.update} }
.magenta { color: ${COLORS.replace} } .cyan { color: ${COLORS.deferred} }
@media (max-width: 800px) { body { display: block; height: auto } }
`;

const SCRIPT = `
const nodes = [...document.querySelectorAll("svg a")];
document.querySelector("input").addEventListener("input", ({ target }) => {
  const wanted = target.value.toLowerCase();
  for (const node of nodes) node.classList.toggle("faint", !node.dataset.find.includes(wanted));
  nodes.find((node) => !node.classList.contains("faint"))?.scrollIntoView({ block: "nearest", inline: "nearest" });
});
function choose() {
  const id = location.hash.slice(1);
  for (const node of nodes) node.classList.toggle("chosen", node.getAttribute("href") === location.hash);
  for (const edge of document.querySelectorAll(".edge")) {
    edge.classList.toggle("near", edge.dataset.ends.split(" ").includes(id));
  }
}
addEventListener("hashchange", choose);
choose();
`;

function escaped(text: string): string {
  return unpainted(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function linesHtml(lines: Line[]): string {
  const spans = lines.map(
    ({ sign, margin, text }) => `<span class="${SIGN_STYLES[sign]}">${escaped(`${margin}${sign} ${text}`)}</span>`,
  );
  return `<pre>${spans.join("\n")}</pre>`;
}

function drawing(nodes: GraphNode[]): string {
  const edges = edgesOf(nodes);
  const cells = layout(nodes.length, edges);
  const corner = (node: number): [number, number] => {
    const { column, row } = cells[node] as Cell;
    return [BOX.margin + column * BOX.across, Math.round(BOX.margin + row * BOX.down)];
  };
  const paths = edges.map(({ from, to, kind }) => {
    const [[x1, top1], [left2, top2]] = [corner(from), corner(to)];
    const [y1, x2, y2] = [top1 + BOX.height / 2, left2 + BOX.width, top2 + BOX.height / 2];
    // An edge that passes other columns sags into the gap between two rows.
    const sag = x1 - x2 > BOX.across ? BOX.down * 0.7 : 0;
    const curve = `M${x1} ${y1}C${x1 - 40} ${y1 + sag} ${x2 + 40} ${y2 + sag} ${x2} ${y2}`;
    return `<path class="edge ${kind}" data-ends="n${from} n${to}" d="${curve}"/>`;
  });
  let [width, height] = [0, 0];
  const boxes = nodes.map(({ urn, name, type, kind, action }, index) => {
    const [x, y] = corner(index);
    [width, height] = [Math.max(width, x + BOX.width + BOX.margin), Math.max(height, y + 2 * BOX.down)];
    const about = `${action === "same" ? "" : `${action} · `}${oneLine(shortType(type))}`;
    // Not the URN: its project and stack would match every resource.
    const find = escaped(`${oneLine(name)} ${about}`.toLowerCase());
    return `<a href="#n${index}" data-find="${find}"${kind === "managed" ? "" : ' class="group"'}>
<g transform="translate(${x} ${y})" color="${COLORS[action]}"><title>${escaped(oneLine(urn))}</title>
<rect width="${BOX.width}" height="${BOX.height}" rx="6"/><text x="10" y="20">${escaped(fit(oneLine(name), 25))}</text>
<text x="10" y="37">${escaped(fit(about, 32))}</text></g></a>`;
  });
  return `<svg width="${width}" height="${height}" aria-label="Resources, each pointing at what it needs">
<marker id="arrow" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto" markerUnits="userSpaceOnUse">
<path d="M0 0L8 4L0 8z"/></marker>
${paths.join("\n")}
${boxes.join("\n")}
</svg>`;
}

/** One page that needs no network. Without a plan, it shows only what is recorded. */
export function graphHtml(nodes: GraphNode[], about: Report | { project: string; stack: string }): string {
  const report = "changes" in about ? about : undefined;
  const title = escaped(report ? planTitle(report) : oneLine(`State of ${about.project}/${about.stack}`));
  const changes = Map.groupBy(report ? [...report.records, ...report.changes] : [], ({ urn }) => urn);
  const articles = nodes.map(({ urn }, index) => {
    const lines = changes.get(urn)?.flatMap(changeLines);
    const body = lines ? linesHtml(lines) : report ? "No change." : "";
    return `<article id="n${index}"><h2>${escaped(oneLine(urn))}</h2>${body}</article>`;
  });
  const sections = (report ? planSections(report, false) : []).map(
    (section) => `<h2>${escaped(section.title)}</h2>${linesHtml(section.lines)}`,
  );
  const allowed = `'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src ${allowed}">
<title>${title}</title>
<style>${STYLE}</style>
<header><h1>${title}</h1><span>${report ? escaped(planSummary(report)) : ""}</span>
<input type="search" placeholder="Find a resource" aria-label="Find a resource"></header>
<main>${drawing(nodes)}</main>
<aside>${[...articles, ...sections].join("\n")}</aside>
<script>${SCRIPT}</script>
</html>`;
}
