// The answer to "I have CUDA ..." and "I use ...". Cells that were broken on purpose have no say here.

import { data, groupBy, nameOf, newestFirst, select, squareOf, text } from "./data.js";
import { byId, copyable, element, mark, verdictLine } from "./elements.js";
import { linkTo } from "./view.js";

const groupTitles = {
  pass: "Works",
  limited: "May work only in part on your machine",
  loads: "Loads; not run on a GPU",
  "partly-program": "Works, except where the program fails by itself",
  "loads-partly-program": "Loads, except where the program fails by itself",
  partly: "Works in part",
  "loads-partly": "Loads in part; not run on a GPU",
  disagree: "Depends on the host",
  "needs-driver": "Needs a newer driver than was tried",
  "other-gpu": "Failed on the GPU that was tried",
  "no-toolkit": "Not proved: no toolkit used",
  blocked: "Not with your driver or GPU",
  "program-fails": "Not proved: the program fails by itself",
  error: "Could not be tested",
  skipped: "Nothing to test",
  fail: "Does not work",
};
const usableGroups = ["pass", "limited", "loads", "partly-program", "loads-partly-program", "partly", "loads-partly", "disagree"];
/** The look of the groups that the visitor's machine decides, whatever the square says. */
const derivedKinds = { limited: "partly", blocked: "needs-driver" };

export function drawAnswer(view) {
  const { binding, have, use, driver, gpu } = view;
  const { cuda: _cuda, [binding.name]: _version, fault: _fault, ...filters } = view.filters;
  const narrowed = Object.entries(filters).map(([key, value]) => nameOf(binding, key, value));
  const answer = byId("answer");
  answer.hidden = !(have || use || driver || gpu);
  if (answer.hidden) return;
  const pairs = pairsOf(view, { ...filters, fault: "none", cuda: have, [binding.name]: use }, narrowed.length === 0);
  const best = usableGroups.map((name) => pairs.find(({ group }) => group === name)).find(Boolean);
  // A version is never recommended over a newer one only because the program fails by itself there.
  const newer = pairs.slice(0, pairs.findIndex(({ version }) => version === best?.version));
  const undecided = newer.some(({ square, group }) => square.onlyProgramFails && group !== "blocked");
  const parts = [
    element("h2", {}, question(view)),
    have && use ? answerForPair(view, pairs[0]) : answerForMany(view, pairs),
    narrowed.length > 0 && element("p", { class: "hint" }, `Only for ${narrowed.join(", ")}.`),
    best && !undecided && dependency(binding, best.version),
  ];
  answer.replaceChildren(...parts.flat().filter(Boolean));
}

function question({ binding, have, use, driver, gpu }) {
  const model = gpu && `a GPU like the ${data.gpus.find(([value]) => value === gpu)[2]}`;
  const list = (...facts) => new Intl.ListFormat("en-GB").format([...facts, driver && `driver ${driver}`, model].filter(Boolean));
  if (have && use) return `Does ${binding.title} ${use} work with ${list(`CUDA ${have}`)}?`;
  if (use) return `Which CUDA works with ${list(`${binding.title} ${use}`)}?`;
  return `Which ${binding.title} works with ${list(have && `CUDA ${have}`)}?`;
}

/** Each version with each CUDA, newest first. What ran on the visitor's kind of machine outranks what is derived. */
function pairsOf(view, wanted, whole) {
  const { binding, driver, gpu } = view;
  const byPair = groupBy(select(binding, wanted), ({ at }) => `${at[binding.name]} ${at.cuda}`);
  const isMine = (host) => host.hasGpu && (!driver || host.myDriver === driver) && (!gpu || host.myGpu === gpu);
  const pair = (version, cuda) => {
    const results = byPair.get(`${version} ${cuda}`);
    const [caveat, adviceAt, cudnn] = binding.pairs[`${version} ${cuda}`] ?? [];
    const ran = (driver || gpu) && results.find(({ host, grade }) => isMine(host) && data.grades[grade].tested);
    const counted = ran ? results.filter(({ host }) => isMine(host) || !host.hasGpu) : results;
    const square = squareOf(counted);
    let caveats = whole && counted.length === results.length && caveat !== undefined ? [text(caveat)] : [];
    if (cudnn) caveats.push(`It uses cuDNN ${cudnn}, which does not come with CUDA.`);
    let group = square.noToolkit ? "no-toolkit" : square.kind;
    if (square.onlyProgramFails && `${group}-program` in groupTitles) group += "-program";
    if (group === "fail" && whole && adviceAt !== undefined && !(ran && gpu)) group = "other-gpu";
    if (ran) {
      caveats.push(group !== "fail" && `Ran on ${ran.host.label}.`);
    } else if ((driver || gpu) && !["fail", "error", "skipped"].includes(group)) {
      const [outlook, words] = advice(view, adviceAt);
      caveats = outlook === "blocked" ? [words] : [...caveats, words];
      if (outlook === "blocked" || (outlook === "limited" && group === "pass")) group = outlook;
    }
    return { version, cuda, square, group, caveat: caveats.filter(Boolean).join(" ") };
  };
  return newestFirst(binding.facets.get(binding.name)).flatMap((version) =>
    newestFirst(binding.facets.get("cuda"))
      .filter((cuda) => byPair.has(`${version} ${cuda}`))
      .map((cuda) => pair(version, cuda)),
  );
}

/** Looks up what MachineAdvice.java worked out: whether the way is "clear", "limited" or "blocked", and why. */
function advice({ driver, gpu }, at) {
  const place = (menu, chosen) => menu.findIndex(([value]) => value === chosen) + 1;
  const row = data.adviceRows[data.adviceTables[at]?.[place(data.drivers, driver)]];
  if (!row) return ["unknown", "It did not run on a machine like yours, and what it needs of one is not known."];
  const [outlook, words] = data.advice[row[place(data.gpus, gpu)]];
  return [outlook, text(words).trim()];
}

function linkToPair(view, { version, cuda }) {
  const fault = view.binding.facets.get("fault").values.length > 1 ? "none" : "";
  return linkTo({ ...view, open: { cuda, [view.binding.name]: version, fault } });
}

function answerForMany(view, pairs) {
  const { binding, have, use } = view;
  const groups = groupBy(pairs, ({ group }) => group);
  const name = ({ version, cuda }) => [!use && `${binding.title} ${version}`, !have && `CUDA ${cuda}`].filter(Boolean).join(" + ");
  const tag = (pair) => {
    const square = { ...pair.square, kind: derivedKinds[pair.group] ?? pair.square.kind };
    const note = pair.square.kind === "needs-driver" && `driver ${pair.square.note}`;
    return mark(square, "tag", { href: linkToPair(view, pair) }, name(pair), note);
  };
  const alike = ([caveat, members]) => [element("div", { class: "tags" }, members.map(tag)), caveat && element("p", { class: "caveat" }, caveat)];
  const failing = (members) =>
    have || use
      ? `${use ? "CUDA" : binding.title} ${members.map((pair) => (use ? pair.cuda : pair.version)).join(", ")}`
      : "The other pairs, which the table shows.";
  const content = (group, members) =>
    group === "fail" ? element("p", { class: "caveat" }, failing(members)) : [...groupBy(members, ({ caveat }) => caveat)].map(alike);
  const section = ([group, title]) =>
    groups.has(group) &&
    element("div", { class: "group", "data-group": group }, element("h3", {}, title), element("div", {}, content(group, groups.get(group))));
  const none = !usableGroups.some((group) => groups.has(group));
  return [none && element("p", {}, "Nothing in this table is known to work with that."), ...Object.entries(groupTitles).map(section)];
}

function answerForPair(view, pair) {
  if (!pair) return [element("p", {}, "This pair was not tried.")];
  const { square, caveat, group } = pair;
  const [evidence, stopped, remedy] = [square.lead.evidence, square.lead.stopped, square.lead.remedy].map(text);
  const details = element("a", { href: linkToPair(view, pair) }, "Details");
  const derived = group in derivedKinds && mark({ ...square, kind: derivedKinds[group] }, "tag", {}, groupTitles[group], "");
  return [
    derived ? element("p", { class: "verdict" }, derived, details) : verdictLine(square, details),
    caveat && element("p", {}, caveat),
    evidence && !(square.split && caveat) && element("p", {}, `${square.lead.at.workload}: `, element("code", {}, evidence)),
    stopped && element("p", {}, `${square.lead.at.workload} loads. ${stopped}`),
    remedy && element("p", {}, remedy),
  ];
}

function dependency(binding, version) {
  const lines = Object.entries(binding.dependencies[version] ?? {});
  const tool = ([name, line]) => [element("h4", {}, name), copyable(line, `the ${name} dependency`)];
  const title = element("h3", {}, `To use ${binding.title} ${version} on Linux`);
  return lines.length > 0 && element("div", { class: "group dependency" }, title, element("div", {}, lines.map(tool)));
}
