/** Reading what Python sends: see packets.py. */

const ARRAYS = { f4: Float32Array, f8: Float64Array, i4: Int32Array };

/**
 * Return the value in a packet. What was not sent again is the very same object as `before`.
 * @param {[string, ArrayBuffer]} packet
 * @param {unknown} [before]
 * @returns {any}
 */
export function unpack([json, buffer], before) {
  /** @type {(item: any, earlier: any) => any} */
  const revive = (item, earlier) => {
    if (item === null || typeof item !== "object") return item;
    if (item.$same) return earlier;
    if (item.$number) return Number(item.$number);
    const kind = /** @type {keyof typeof ARRAYS} */ (item.$array);
    if (kind) return new ARRAYS[kind](buffer, item.start, item.length);
    for (const key of Object.keys(item)) item[key] = revive(item[key], earlier?.[key]);
    return item;
  };
  return revive(JSON.parse(json), before);
}
