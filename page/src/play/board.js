// A state of play as coins on strips or as heaps of counters. A click only proposes a move: the
// program says whether it is one.

import { make } from "../dom.js";

/** @import { Game, Integer, MinimogRow, State } from "../types.js" */

/**
 * @typedef {object} Hand What the player may do.
 * @property {boolean} canMove
 * @property {{ part: number, square: number } | null} held The coin that has been picked up.
 * @property {(coin: Hand["held"]) => void} hold
 * @property {(place: number, to: Integer[]) => void} propose Says what one part of the sum becomes.
 */

const MOST_SQUARES = 100;
const MOST_COUNTERS = 60;
/** Of more coordinates than these, the last zeros are left out. */
const FEW_COORDINATES = 12;

/**
 * @param {Game} game
 * @param {State} state
 * @param {Hand} hand
 */
export function drawBoard(game, state, hand) {
  return state.parts.flatMap((part, p) => {
    const length = Number(game.coins?.squares ?? Math.max(...part.map(Number)) + 1);
    const squares = () => Array.from({ length }, (_, n) => square(state, p, n, hand));
    const drawn =
      game.coins && length <= MOST_SQUARES
        ? make("div", { className: "strip", role: "group", ariaLabel: "Strip" }, ...squares())
        : heaps(game, state, p, hand);
    return p === 0 ? [drawn] : ["+", drawn];
  });
}

/**
 * The same coins in the MINIMOG, where they can be moved as well.
 * @param {MinimogRow[]} rows
 * @param {State} state
 * @param {Hand} hand
 */
export function drawMinimog(rows, state, hand) {
  const lines = rows.map(({ heading, cells, are_points }) => {
    const drawn = cells.map((text) => (are_points ? square(state, 0, Number(text), hand) : text));
    const data = drawn.map((cell) => make("td", {}, cell));
    return make("tr", {}, make("th", { scope: "row" }, heading), ...data);
  });
  return make("table", {}, make("caption", {}, "MINIMOG"), ...lines);
}

/**
 * @param {State} state
 * @param {number} part
 * @param {number} number
 * @param {Hand} hand
 */
function square({ parts, moves }, part, number, { canMove, held, hold, propose }) {
  const coins = parts[part];
  const button = make("button", { className: "square", value: `${part} ${number}` });
  button.append(make("span", {}, `${number}`));
  if (coins.includes(number)) {
    const isHeld = held?.part === part && held.square === number;
    button.classList.add("coin");
    button.ariaLabel = `Coin on ${number}`;
    button.ariaPressed = String(isHeld);
    button.disabled = !canMove;
    button.onclick = () => hold(isHeld ? null : { part, square: number });
    return button;
  }
  button.ariaLabel = `Square ${number}`;
  button.disabled = !canMove || held?.part !== part;
  if (held?.part === part) {
    const after = coins.with(coins.indexOf(held.square), number);
    const wanted = unordered(parts.with(part, after));
    button.classList.toggle("target", moves.some((move) => unordered(move.parts) === wanted));
    button.onclick = () => propose(part, after);
  }
  return button;
}

/** @param {Integer[][]} parts The same text for every arrangement of the coins and the strips. */
function unordered(parts) {
  return parts.map((coins) => coins.toSorted().join()).sort().join(";");
}

/**
 * @param {Game} game
 * @param {State} state
 * @param {number} p
 * @param {Hand} hand
 */
function heaps({ coordinates }, { parts }, p, { canMove, propose }) {
  const part = parts[p];
  const shown = part.length > FEW_COORDINATES ? part.findLastIndex(Boolean) + 1 : part.length;
  const rows = part.slice(0, shown).flatMap((size, k) => {
    const length = Number(size) <= MOST_COUNTERS ? Number(size) : 0;
    const counters = Array.from({ length }, (_, left) => {
      const title = `Lower ${coordinates[k]} to ${left}`;
      const onclick = () => propose(p, part.with(k, left));
      // The keyboard has the list of moves, and need not walk through every counter.
      return make("button", { className: "counter", title, onclick, tabIndex: -1, disabled: !canMove });
    });
    return [make("code", {}, `${coordinates[k]} = ${size}`), make("div", {}, ...counters)];
  });
  return make("div", { className: "heaps" }, ...rows);
}
