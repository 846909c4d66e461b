// Check, prove and discover.

import { find, make, onClick, onSubmit, save } from "./dom.js";
import { visit } from "./inspector.js";
import { Task } from "./task.js";

/** @import { Claim, Game, Report } from "./types.js" */

const claimField = find("claim", HTMLInputElement);
const maxField = find("max", HTMLInputElement);
const findings = find("findings", HTMLElement);
const task = new Task("claims-task");

/** @type {Game | null} */
let game = null;

onSubmit("check-form", check);
onClick("prove", prove);
onClick("discover", discover);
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

function question() {
  const claim = claimField.value.trim();
  return { rules: game?.rules, claims: claim ? [claim] : [] };
}

async function check() {
  clear();
  const report = await task.ask("check", { ...question(), max: maxField.value }, "Checking");
  if (!report) return;
  const [badge, scope] = report.fields.exhaustive
    ? ["holds", "It was checked at every position of this finite game."]
    : ["holds on a range", `It holds for ${report.range}. That is evidence, not a proof.`];
  const card = (/** @type {Claim} */ claim) =>
    claim.status === "holds" ? finding(claim, scope, badge) : finding(claim, "");
  show(report.fields.claims.map(card), report);
}

async function prove() {
  clear();
  const report = await task.ask("prove", question(), "Proving");
  if (report) show(report.fields.claims.map(proofFinding), report);
}

async function discover() {
  clear();
  const report = await task.ask("discover", { rules: game?.rules }, "Searching");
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
