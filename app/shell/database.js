/** Large things kept in this browser, such as a table. Small ones are in `labs/kit/stored.js`. */

import { createStore, del, get, set } from "idb-keyval";

/**
 * Return one item of IndexedDB, whose name holds its format's version.
 * @param {string} name
 */
export function inDatabase(name) {
  const store = async () => createStore("tree-lab", "tables");
  return {
    /**
     * Return what was stored, if anything was and storage is not blocked.
     * @returns {Promise<any>}
     */
    read: () =>
      store()
        .then((it) => get(name, it))
        .catch(() => undefined),

    /**
     * Store a value, or remove it with null. Return whether it will outlast the visit.
     * @param {unknown} value
     */
    write: (value) =>
      store()
        .then((it) => (value === null ? del(name, it) : set(name, value, it)))
        .then(
          () => true,
          () => false,
        ),
  };
}
