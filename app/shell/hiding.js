/**
 * The names in the key `hide`. "panel.data" and "control.data" each name one thing; a plain "data"
 * names a part of the page, or else both the panel and the control.
 */

/** @typedef {"panel" | "control"} Kind */

/** @param {string} hide */
export const namesIn = (hide) => hide.split(/[, ]+/).filter(Boolean);

/**
 * Return the name that means one thing only.
 * @param {string} name
 * @param {Kind} [kind] none for a part of the page
 */
export const fullName = (name, kind) => (kind ? `${kind}.${name}` : name);

/**
 * @param {string[]} names those in `hide`
 * @param {string} name
 * @param {Kind} [kind]
 */
export const isHidden = (names, name, kind) =>
  names.includes(name) || names.includes(fullName(name, kind));
