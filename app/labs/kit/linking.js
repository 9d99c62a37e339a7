/** Hover and selection that a lab's panels share. */

/**
 * Return the linking of one tree's panels, kept in the view's passing state under a name.
 * @param {Pick<import("./lab.js").View<any, any, any>, "ui" | "setUi">} view
 * @returns {import("../../widgets/subtree.js").Linking}
 */
export function linkingOf({ ui, setUi }, name = "node") {
  return {
    hovered: ui[`${name} hovered`],
    selected: ui[`${name} selected`],
    onHover: (node) => setUi({ [`${name} hovered`]: node }),
    onSelect: (node) => setUi({ [`${name} selected`]: node, [`${name} hovered`]: null }),
  };
}
