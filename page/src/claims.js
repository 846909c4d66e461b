// The queries: check, prove, discover and classify.

import { find, make, onClick, onSubmit, save } from "./dom.js";
import { visit } from "./inspector.js";
import { Task } from "./task.js";

/** @import { Claim, Class, Game, Queries, Report } from "./types.js" */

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
  return finding(claim, isProved ? "It is true at every position." : (claim.reason ?? ""));
}

/**
 * @param {Claim} claim
 * @param {string} remark
 * @param {string} badge
 */
function finding({ name, condition, status, counterexample, assumes, vacuous }, remark, badge = status) {
  const label = make("span", { className: "badge" }, vacuous ? `${badge}, vacuously` : badge);
  const heading = make("div", { className: "row" }, label, make("strong", {}, name));
  const card = make("article", { className: `finding ${status}` }, heading);
  if (condition) card.append(make("code", {}, condition));
  if (assumes) card.append(make("p", {}, `with ${assumes}`));
  if (vacuous) card.append(make("p", { className: "warning" }, "No position was found to meet the premise."));
  if (counterexample) {
    const position = `(${counterexample.join(", ")})`;
    const button = make("button", { onclick: () => visit(position) }, position);
    card.append(make("div", { className: "chips" }, make("span", {}, "Counterexample"), button));
  } else if (remark) {
    card.append(make("p", { className: "aside" }, remark));
  }
  return card;
}

/**
 * @param {HTMLElement[]} cards
 * @param {Report<unknown> & { file: Blob }} report The file is the certificate, or empty.
 */
function show(cards, { text, warnings, file }) {
  const warn = (/** @type {string} */ text) => make("p", { className: "warning" }, `Warning: ${text}`);
  findings.replaceChildren(...cards, ...warnings.map(warn));
  if (file.size > 0) {
    const onclick = () => save(file, game?.heading ?? "", "json");
    findings.append(make("button", { onclick }, "Download the certificate"));
  }
  const summary = make("summary", {}, "The full report");
  findings.append(make("details", { open: true }, summary, make("pre", {}, text)));
}
