// Choosing a game and editing its rules. The text in the editor is the whole game.

import { find, make, onClick, onSubmit, save } from "./dom.js";
import * as drafts from "./drafts.js";
import { repaint } from "./editor.js";
import { blameParameter, showParameters, showValues, suspendParameters } from "./parameters.js";
import { ask } from "./server.js";
import { Task } from "./task.js";
import { History } from "./undo.js";

/** @import { Game } from "./types.js" */

/** Rules are read once typing has paused for so long. */
const PAUSE_MS = 300;
/** A download of rules that are not read yet waits so long for its name. */
const NAMING_MS = 3000;
const FIRST_GAME = "wythoff";
/** In the list of games, the rules of the command line. */
const GIVEN = "the given game";
/** The origin of a draft. */
const NOWHERE = { choice: "", text: "" };

const field = find("rules", HTMLTextAreaElement);
const catalogue = find("catalogue", HTMLSelectElement);
const draftGroup = make("optgroup", { label: "Your drafts" });
const unkept = find("unkept", HTMLElement);
const title = find("title", HTMLElement);
const task = new Task("rules-task");
const openTask = new Task("open-task");
const history = new History(field, (isWhole) => {
  if (isWhole) drafts.leaveDraft();
  keep();
  changed(PAUSE_MS);
});

/** @type {(game: Game | null) => void} */
let announce = () => {};
/** @type {Game | null} */
let game = null;
/** @type {string | null} */
let given = null;
/** The game that was opened, as it was before any edit. */
let origin = NOWHERE;
let timer = 0;

/**
 * Opens the first game, and returns the colours of the scale.
 * @param {(game: Game | null) => void} listener Hears null at once when anything is edited, and
 *   then the game, if the rules are valid.
 */
export async function startRules(listener) {
  announce = listener;
  const start = await task.ask("start", {}, "Starting");
  if (!start) return [];
  given = start.given;
  const games = start.games.map(({ name, title }) => new Option(`${name}: ${title}`, name));
  catalogue.append(
    make("option", { value: "", hidden: true }, "Your own rules"),
    ...(given === null ? [] : [new Option("The game of the command line", GIVEN)]),
    draftGroup,
    make("optgroup", { label: "Built-in games" }, ...games),
  );
  listen();
  // A reload goes on where it was, unless the server has been started with another game since.
  const last = drafts.recall("open");
  if (last && (given === null || given === last.given)) open(last.text, last.origin);
  else choose(given === null ? (drafts.listDrafts()[0]?.key ?? FIRST_GAME) : GIVEN);
  return start.colours;
}

function listen() {
  catalogue.addEventListener("change", () => choose(catalogue.value));
  onSubmit("code-form", () => openBuiltin(find("code", HTMLInputElement).value.trim()));
  onClick("save-rules", download);
  onClick("restore", () => choose(otherDraft()?.key ?? catalogue.value));
  onClick("delete-draft", () => {
    if (!confirm("Delete this draft for good?")) return;
    drafts.deleteDraft(field.value);
    choose(given === null ? FIRST_GAME : GIVEN);
  });
  // What is typed or pasted over the whole text is another draft.
  let isWhole = false;
  field.addEventListener("beforeinput", () => {
    isWhole = field.value.slice(field.selectionStart, field.selectionEnd).trim() === field.value.trim();
  });
  field.addEventListener("input", () => {
    if (isWhole) drafts.leaveDraft();
    history.note(isWhole);
    isWhole = false;
    keep();
    changed(PAUSE_MS);
  });
  addEventListener("storage", showChoices);
  addEventListener("beforeunload", (event) => unkept.hidden || event.preventDefault());
}

/** @param {string} choice */
function choose(choice) {
  const draft = drafts.listDrafts().find(({ key }) => key === choice);
  if (draft) open(draft.text, NOWHERE);
  else if (choice === GIVEN && given !== null) open(given, { choice, text: given });
  else openBuiltin(choice);
}

/** @param {string} name */
async function openBuiltin(name) {
  const found = await openTask.ask("builtin", { name }, "Opening");
  if (found) open(found.text, { choice: name, text: found.text });
  else if (!openTask.isBusy) showChoices();
}

/**
 * @param {string} text
 * @param {typeof origin} from
 */
function open(text, from) {
  if (!unkept.hidden && !confirm("The browser could not keep your rules. Drop them?")) {
    return showChoices();
  }
  [field.value, field.readOnly, origin] = [text, false, from];
  history.restart();
  drafts.leaveDraft();
  keep();
  drafts.resumeDraft(text);
  changed(0);
}

function keep() {
  unkept.hidden = drafts.keepDraft(field.value, origin.text);
  drafts.remember("open", { text: field.value, origin, given });
  showChoices();
}

function otherDraft() {
  return drafts.listDrafts().find(({ text }) => text !== field.value);
}

/** The list of games names what is in the editor. */
function showChoices() {
  const all = drafts.listDrafts();
  const shown = all.find(({ text }) => text === field.value);
  draftGroup.replaceChildren(...all.map((draft) => new Option(drafts.describeDraft(draft), draft.key)));
  draftGroup.hidden = all.length === 0;
  catalogue.value = field.value === origin.text && origin.choice ? origin.choice : (shown?.key ?? "");
  if (catalogue.selectedIndex < 0) catalogue.value = "";
  find("restore", HTMLElement).hidden = !otherDraft() || (Boolean(shown) && !origin.choice);
  find("delete-draft", HTMLElement).hidden = !shown;
}

/** @param {string} text */
function setParameter(text) {
  field.value = text;
  history.note(false);
  keep();
  changed(PAUSE_MS, true);
}

/**
 * @param {number} pause
 * @param {boolean} byParameter The fields of the parameters then stay, with the cursor in one.
 */
function changed(pause, byParameter = false) {
  task.clear();
  openTask.clear();
  announce((game = null));
  repaint();
  if (byParameter) showValues(null);
  else suspendParameters();
  clearTimeout(timer);
  timer = setTimeout(read, pause, byParameter);
}

/** @param {boolean} byParameter */
async function read(byParameter) {
  const rules = field.value;
  const answer = await task.ask("rules", { rules }, "Reading");
  if (task.isBusy || field.value !== rules) return;
  game = answer;
  if (!byParameter) showParameters(game, setParameter);
  else if (game) showValues(game);
  else blameParameter();
  title.textContent = game?.heading ?? "No game yet";
  document.title = game ? `${game.heading} · grundy` : "grundy";
  if (game) announce(game);
}

/** The name of the file has the parameters in it, so it must come from this very text. */
async function download() {
  const rules = field.value;
  const patience = AbortSignal.timeout(NAMING_MS);
  const named = game ?? (await ask("rules", { rules }, patience, () => {}).catch(() => null));
  save(rules, named?.heading ?? "rules", "game");
}
