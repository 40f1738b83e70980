// The sheet with everything that is known about the cells of one square.

import { data, nameOf, select, squareOf, text } from "./data.js";
import { byId, copyable, copyButton, element, mark, verdictLine } from "./elements.js";
import { linkTo } from "./view.js";

const MOST_OPEN = 3;

/** Shows or closes the sheet, and tells whether the view names cells that there are. */
export function drawSheet(view) {
  const { binding, open } = view;
  const dialog = byId("sheet");
  const results = Object.keys(open).length > 0 ? select(binding, { ...view.filters, ...open }) : [];
  if (results.length === 0) {
    dialog.close();
    return Object.keys(open).length === 0;
  }
  const square = squareOf(results);
  const title = [...new Set([binding.name, ...binding.facets.keys()])]
    .filter((key) => key in open && open[key] !== "none")
    .map((key) => nameOf(binding, key, open[key]));
  const telling = binding.axes
    .map(({ key }) => key)
    .filter((key) => key === "workload" || results.some(({ at }) => at[key] !== results[0].at[key]));
  const entry = (result) => {
    const name = telling.filter((key) => result.at[key] !== "none").map((key) => nameOf(binding, key, result.at[key]));
    const host = data.hosts.length > 1 && element("small", {}, result.host.label);
    const summary = element("summary", { click: () => setTimeout(remember) }, mark(squareOf([result]), "tag"), name.join(", "), host);
    const node = element("details", { class: "result", "data-cell": text(result.name) }, summary);
    const fill = () => node.children.length === 1 && node.append(facts(result));
    node.addEventListener("toggle", fill);
    node.open = view.cells.length > 0 ? view.cells.includes(node.dataset.cell) : results.length <= MOST_OPEN || result === square.lead;
    if (node.open) fill();
    return node;
  };
  const remember = () => {
    const cells = [...dialog.querySelectorAll(".result[open]")].map((node) => node.dataset.cell);
    if (dialog.open) history.replaceState(history.state, "", linkTo({ ...view, cells }));
  };
  const top = element(
    "div",
    { class: "top" },
    element("h2", { id: "sheet-title" }, title.join(" · ") || "Cells"),
    copyButton("Copy link", () => location.href),
    element("button", { type: "button", autofocus: "", click: () => dialog.close() }, "Close"),
  );
  const ordered = [square.lead, ...results.filter((result) => result !== square.lead).sort((a, b) => a.rank - b.rank)];
  dialog.replaceChildren(element("div", { class: "sheet" }, top, verdictLine(square), ordered.map(entry)));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  if (view.cells.length > 0) dialog.querySelector(".result[open]")?.scrollIntoView({ block: "nearest" });
  return true;
}

function facts(result) {
  const { at, host } = result;
  const field = (name) => text(result[name]);
  const lines = (name) => field(name).match(/.+/g)?.map((line) => element("div", {}, element("code", {}, line)));
  const log = field("log") && [
    element("details", {}, element("summary", {}, "What the cell printed"), element("pre", { class: "log", tabindex: 0 }, field("log"))),
    element("a", { href: `logs/${field("name")}.log` }, "The whole log"),
  ];
  const eachTest =
    field("eachTest") && element("details", {}, element("summary", {}, "Each test"), element("pre", { class: "log", tabindex: 0 }, field("eachTest")));
  const rows = [
    ["Fault", at.fault !== "none" && `${at.fault}: this cell was broken on purpose.`],
    ["Stages", stages(field("stages"), data.grades[result.grade].kind)],
    ["Checked", field("checked")],
    ["Kernels", field("kernels")],
    ["No GPU", field("stopped")],
    ["Cause", lines("cause")],
    ["Evidence", field("evidence") && element("pre", {}, field("evidence"))],
    ["Remedy", field("remedy")],
    ["Tests", field("tests") && [field("tests"), eachTest]],
    ["Failed", lines("failedTests")],
    ["Libraries", lines("loaded") || "No CUDA library was mapped"],
    ["Toolkit", data.grades[result.grade].noToolkit && data.grades[result.grade].meaning],
    ["Local files", lines("local")],
    ["Host", host.label],
    ["System", `Linux x86-64, Java ${at.java}, base ${at.base}`],
    ["Date", field("date").replace("T", " ").replace("Z", " UTC")],
    ["Rerun", copyable(field("rerun"), "the command")],
    ["Log", log],
  ];
  return element(
    "dl",
    { class: "facts" },
    rows.filter(([, value]) => value).map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
  );
}

/** Takes the completed stages and, after a colon, the one at which the cell ended. */
function stages(packed, kind) {
  const [done, last] = packed.split(":");
  const ending = { loads: "no GPU", error: "not tested" }[kind] ?? "failed";
  const stage = (classes, words) => element("li", { class: `tag ${classes}` }, element("span", {}, words));
  const completed = done.split(" ").filter(Boolean);
  return packed && element("ol", { class: "stages" }, completed.map((name) => stage("pass done", name)), last && stage(kind, `${last}: ${ending}`));
}
