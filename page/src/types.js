// The shapes of what the program answers. Only the type checker reads this file.

/** @typedef {number | string} Integer A string of digits where a number would be rounded. */

/**
 * @typedef {object} Game What the program says of valid rules.
 * @property {string} rules
 * @property {string} heading
 * @property {string[]} coordinates
 * @property {[string, string][]} parameters Their names and values.
 * @property {string[]} pieces The rules in pieces: every second is a parameter's value as written.
 * @property {string[]} claims
 * @property {boolean} misere
 * @property {{ squares: Integer | null } | null} coins
 * @property {Sum | null} opening
 */

/** @typedef {{ text: string, parts: Integer[][] }} Sum */
/** @typedef {Sum & { name: string }} Move */
/**
 * @typedef {{ listed: { name: string, to: string[][] } } | { part: { place: number, to: string[] } }
 *   | { typed: string }} Choice A move as it was chosen: from the list, on the board or in words.
 */
/** @typedef {{ heading: string, cells: string[], are_points: boolean }} MinimogRow */

/**
 * @typedef {Sum & { moves: Move[], complete: boolean, minimog: MinimogRow[] | null }} State
 */

/**
 * @typedef {object} Claim
 * @property {string} name
 * @property {string} condition
 * @property {string} status
 * @property {Integer[] | null} counterexample
 * @property {string | null} [reason]
 * @property {string | null} [assumes] The order of unordered coordinates, such as `x ≤ y`.
 * @property {boolean | null} [vacuous]
 * @property {string | null} [for_all] The conditions on the parameters, for a family.
 * @property {Member | null} [parameters] The member that the counterexample belongs to.
 * @property {boolean} [checked_here] False if the game on the page is no member.
 * @property {Member[]} [proved_members]
 * @property {Member[]} [checked_members]
 */

/** @typedef {Record<string, string>} Member The values of the parameters that range. */

/** @typedef {{ name: string, holds: boolean, witness: { position: Integer[][] } | null }} Class */

/**
 * @template Fields
 * @typedef {{ fields: Fields, text: string, warnings: string[], range: string | null,
 *   theorem: string | null }} Report The theorem is the first claim of the certificate.
 */

/**
 * @typedef {object} Queries The fields of a report, by the command of its query.
 * @property {{ claims: Claim[], exhaustive: boolean }} check
 * @property {{ claims: Claim[] }} prove
 * @property {{ status: string, solved: string | null, description: string | null,
 *   reason: string | null, assumes: string | null }} discover
 * @property {{ classes: Class[], positions: Integer, exhaustive: boolean }} classify
 */

/**
 * @typedef {object} Answers By the name of the request.
 * @property {{ games: { name: string, title: string }[], colours: number[][],
 *   given: string | null }} start
 * @property {{ text: string }} builtin
 * @property {Game} rules
 * @property {{ values: Integer[] }} map
 * @property {{}} download
 * @property {{ summary: string[], moves: Move[], complete: boolean }} value
 * @property {Report<unknown>} query
 * @property {{ notes: string[] }} lean
 * @property {State} begin
 * @property {State & { name: string }} move
 * @property {State & { name: string }} reply
 * @property {{ wins: boolean, best: Move | null, by_hand: string | null }} hint
 */

/** @typedef {{ source: string, start: number, end: number }} Place Counted in code points. */
/** @typedef {{ done: number, total: number }} Progress The total is 0 while unknown. */

/**
 * @typedef {object} Slice One or two coordinates along the axes, and the others fixed.
 * @property {number[]} axes
 * @property {number[]} at A value for every coordinate; those of the axes do not count.
 * @property {string} by
 */

/** @typedef {{ left: number, bottom: number, columns: number, rows: number }} Area */

export {};
