// A field for each parameter. It holds no value of its own: it shows and edits its `param` line.

import { find, make } from "./dom.js";

/** @import { Game } from "./types.js" */

const group = find("parameters", HTMLFieldSetElement);

/**
 * @param {Game | null} game
 * @param {(text: string) => void} edited Hears the rules with a new value in them.
 */
export function showParameters(game, edited) {
  const pieces = [...(game?.pieces ?? [])];
  const fields = (game?.parameters ?? []).map(([name], k) => {
    const written = pieces[2 * k + 1];
    const value = written.replace(/#.*/g, "").replace(/\s*\n\s*/g, " ");
    // One line has no room for a comment in the middle of a value.
    const input = make("input", { name, value, className: "short", readOnly: written.includes("#") });
    input.addEventListener("input", () => {
      pieces[2 * k + 1] = input.value;
      edited(pieces.join(""));
    });
    return make("label", {}, `${name} =`, input, make("output"));
  });
  group.replaceChildren(...fields);
  group.disabled = false;
  showValues(game);
}

/** The text was edited by other means, so the fields no longer know their lines. */
export function suspendParameters() {
  group.disabled = true;
}

/** @param {Game | null} game Where a field holds an expression, its value is put beside it. */
export function showValues(game) {
  const outputs = group.querySelectorAll("output");
  for (const [k, input] of group.querySelectorAll("input").entries()) {
    const value = game?.parameters[k]?.[1];
    const isPlain = !value || value.replace(/\s/g, "") === input.value.replace(/\s/g, "");
    outputs[k].value = isPlain ? "" : `= ${value}`;
    input.ariaInvalid = null;
  }
}

/** Marks the field whose edit has made the rules invalid. */
export function blameParameter() {
  group.querySelector("input:focus")?.setAttribute("aria-invalid", "true");
}
