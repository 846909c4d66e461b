// Undo and redo in the editor. The browser's own history would run on from one game into the next,
// and misses what a parameter's field changes.

/** @typedef {{ text: string, caret: number, isWhole: boolean }} Step */

/** Edits that follow each other more closely are undone together. */
const PAUSE_MS = 700;
const MOST_STEPS = 500;

export class History {
  /** @type {Step[]} */
  #steps = [];
  #at = 0;
  #lastEdit = -Infinity;
  #field;
  #moved;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {(isWhole: boolean) => void} moved Hears whether the step had replaced the whole text.
   */
  constructor(field, moved) {
    this.#field = field;
    this.#moved = moved;
    field.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
      // A keyboard without Latin letters has these keys in their usual places.
      const letter = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "");
      const step = { z: event.shiftKey ? 1 : -1, y: 1 }[letter.toLowerCase()];
      if (!step) return;
      event.preventDefault();
      this.#go(step);
    });
    field.addEventListener("beforeinput", (event) => {
      const step = { historyUndo: -1, historyRedo: 1 }[event.inputType];
      if (!step) return;
      event.preventDefault();
      if (document.activeElement === field) this.#go(step);
    });
  }

  /** The text of the field is another game. */
  restart() {
    this.#steps = [{ text: this.#field.value, caret: 0, isWhole: false }];
    [this.#at, this.#lastEdit] = [0, -Infinity];
  }

  /** @param {boolean} isWhole Whether the edit replaced the whole text. */
  note(isWhole) {
    const goesOn = !isWhole && performance.now() - this.#lastEdit < PAUSE_MS;
    const { value: text, selectionEnd: caret } = this.#field;
    const step = { text, caret, isWhole: goesOn ? this.#steps[this.#at].isWhole : isWhole };
    this.#steps = [...this.#steps.slice(0, this.#at + (goesOn ? 0 : 1)), step].slice(-MOST_STEPS);
    [this.#at, this.#lastEdit] = [this.#steps.length - 1, performance.now()];
  }

  /** @param {number} direction */
  #go(direction) {
    const [from, to] = [this.#steps[this.#at], this.#steps[this.#at + direction]];
    if (!to) return;
    [this.#at, this.#lastEdit] = [this.#at + direction, -Infinity];
    const edit = direction > 0 ? to : from;
    const caret = edit.caret + to.text.length - edit.text.length;
    this.#field.value = to.text;
    this.#field.setSelectionRange(Math.max(caret, 0), Math.max(caret, 0));
    this.#moved(edit.isWhole);
  }
}
