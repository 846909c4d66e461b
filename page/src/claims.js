// The queries: check, prove, discover and classify.

import { find, make, onClick, onSubmit, save } from "./dom.js";
import { visit } from "./inspector.js";
import { Task } from "./task.js";

/** @import { Claim, Class, Game, Member, Queries, Report } from "./types.js" */

const claimField = find("claim", HTMLInputElement);
const maxField = find("max", HTMLInputElement);
const findings = find("findings", HTMLElement);
const task = new Task("claims-task");

/** @type {Game | null} */
let game = null;

onSubmit("check-form", check);
onClick("prove", prove);
onClick("discover", discover);
onClick("classify", classify);
// A verdict must not be taken for one on the claim that is being typed.
claimField.addEventListener("input", clear);

/** @param {Game | null} next */
export function setClaimsGame(next) {
  game = next;
  clear();
  if (!game) return;
  const names = game.claims.map((value) => make("option", { value }));
  find("claim-names", HTMLElement).replaceChildren(...names);
  const example = `such as P iff ${game.coordinates[0]} == 0`;
  claimField.placeholder = names.length ? `all those of the rules, or one ${example}` : example;
}

function clear() {
  task.clear();
  findings.replaceChildren();
}

/**
 * @template {keyof Queries} Command
 * @param {Command} command
 * @param {object} inputs
 * @param {string} doing
 */
async function send(command, inputs, doing) {
  clear();
  const report = await task.ask("query", { rules: game?.rules, query: { command, ...inputs } }, doing);
  return /** @type {(Report<Queries[Command]> & { file: Blob }) | null} */ (report);
}

function claims() {
  const claim = claimField.value.trim();
  return claim ? [claim] : [];
}

function max() {
  return maxField.value.trim() || null;
}

async function check() {
  const report = await send("check", { claims: claims(), max: max() }, "Checking");
  if (!report) return;
  show(report.fields.claims.map((claim) => rangeFinding(claim, report)), report);
}

async function classify() {
  const report = await send("classify", { max: max() }, "Classifying");
  if (!report) return;
  const { classes, positions } = report.fields;
  const card = (/** @type {Class} */ { name, holds, witness }) => {
    const [status, counterexample] = [holds ? "holds" : "fails", witness?.position[0] ?? null];
    return rangeFinding({ name, condition: "", status, counterexample, vacuous: positions === 0 }, report);
  };
  show(classes.map(card), report);
}

/**
 * @param {Claim} claim
 * @param {Report<{ exhaustive: boolean }>} report
 */
function rangeFinding(claim, { fields, range }) {
  if (claim.status !== "holds") return finding(claim, "");
  if (claim.for_all) {
    const here = claim.checked_here ? `In this game it holds for ${range}.` : "This game is no member.";
    return finding(claim, `${here} That is evidence, not a proof.`, "holds in some members");
  }
  return fields.exhaustive
    ? finding(claim, "It was checked at every position of this finite game.")
    : finding(claim, `It holds for ${range}. That is evidence, not a proof.`, "holds on a range");
}

async function prove() {
  const report = await send("prove", { claims: claims() }, "Proving");
  if (report) show(report.fields.claims.map(proofFinding), report);
}

async function discover() {
  const report = await send("discover", {}, "Searching");
  if (!report) return;
  const { status, solved, description, reason, assumes } = report.fields;
  const name = { grundy: "The Grundy values", outcome: "The P-positions" }[solved ?? ""];
  const condition = report.theorem ?? description ?? (solved ? "given by an automaton" : "");
  const claim = { name: name ?? "No solution was found", condition, status, reason, assumes };
  show([proofFinding({ ...claim, counterexample: null })], report);
}

/** @param {Claim} claim */
function proofFinding(claim) {
  const isProved = claim.status === "proved";
  const proved = `It is true at every position${claim.for_all ? " of every member" : ""}.`;
  return finding(claim, isProved ? proved : (claim.reason ?? ""));
}

/** @param {Member} member */
function named(member) {
  return Object.entries(member).map(([name, value]) => `${name} = ${value}`).join(", ");
}

/**
 * Only a position of the game on the page can be looked at there.
 * @param {string} position
 * @param {Member} member
 */
function counterexampleChips(position, member) {
  const present = new Map(game?.parameters);
  const isHere = Object.entries(member).every(([name, value]) => present.get(name) === value);
  const label = named(member) ? `Counterexample for ${named(member)}` : "Counterexample";
  const shown = isHere ? make("button", { onclick: () => visit(position) }, position) : make("code", {}, position);
  return make("div", { className: "chips" }, make("span", {}, label), shown);
}

/**
 * @param {Claim} claim
 * @param {string} remark
 * @param {string} badge
 */
function finding(claim, remark, badge = claim.status) {
  const { name, condition, status, counterexample, assumes, vacuous, for_all } = claim;
  const label = make("span", { className: "badge" }, vacuous ? `${badge}, vacuously` : badge);
  const heading = make("div", { className: "row" }, label, make("strong", {}, name));
  const card = make("article", { className: `finding ${status}` }, heading);
  if (condition) card.append(make("code", {}, for_all ? `for all ${for_all}: ${condition}` : condition));
  if (assumes) card.append(make("p", {}, `with ${assumes}`));
  if (vacuous) card.append(make("p", { className: "warning" }, "No position was found to meet the premise."));
  if (counterexample) {
    card.append(counterexampleChips(`(${counterexample.join(", ")})`, claim.parameters ?? {}));
  } else if (remark) {
    card.append(make("p", { className: "aside" }, remark));
  }
  const lists = { "Proved for": claim.proved_members, "Checked on a range for": claim.checked_members };
  for (const [words, members] of Object.entries(lists)) {
    if (members?.length) card.append(make("p", { className: "aside" }, `${words} ${members.map(named).join("; ")}.`));
  }
  return card;
}

/**
 * @param {HTMLElement[]} cards
 * @param {Report<unknown> & { file: Blob }} report The file is the certificate, or empty.
 */
function show(cards, { text, warnings, file }) {
  findings.replaceChildren(...cards, ...warnings.map(warn));
  if (file.size > 0) {
    const onclick = () => save(file, game?.heading ?? "", "json");
    const notes = make("div");
    const forLean = make("button", { onclick: () => saveForLean(file, notes) }, "Download for Lean");
    const buttons = [make("button", { onclick }, "Download the certificate"), forLean];
    findings.append(make("div", { className: "row" }, ...buttons), notes);
  }
  const summary = make("summary", {}, "The full report");
  findings.append(make("details", { open: true }, summary, make("pre", {}, text)));
}

/** @param {string} text */
function warn(text) {
  return make("p", { className: "warning" }, `Warning: ${text}`);
}

/**
 * @param {Blob} file The certificate.
 * @param {HTMLElement} notes Gets what there is to say about the project.
 */
async function saveForLean(file, notes) {
  const certificate = await file.text();
  // The findings may have been withdrawn meanwhile.
  if (!notes.isConnected) return;
  notes.replaceChildren();
  const project = await task.ask("lean", { certificate }, "Writing for Lean");
  if (!project) {
    find("claims-task", HTMLElement).scrollIntoView({ block: "nearest" });
    return;
  }
  save(project.file, game?.heading ?? "", "zip");
  const next = "Unpack the file, read Statement.lean, and run `lake build` in its folder to check the proof.";
  notes.replaceChildren(...project.notes.map(warn), make("p", { className: "aside" }, next));
}
