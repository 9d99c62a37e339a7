/** A table of the page as a figure, so that it can be saved as a picture like any other panel. */

const [ROW, PADDING, MAX_ROWS] = [22, 22, 200];

/**
 * @param {HTMLTableElement | null} table
 * @returns {import("./figure.js").Figure & { size: number[] } | null}
 */
export function tableFigure(table) {
  if (!table?.rows.length) return null;
  const lines = [...table.rows].map((row) =>
    [...row.cells].map((cell) => cell.textContent.replace(/\s+/g, " ").trim()),
  );
  const [head, ...rows] = lines;
  const shown = lines.slice(0, MAX_ROWS);
  const widths = head.map(
    (_, i) => PADDING + 7 * Math.max(...shown.map((line) => line[i]?.length ?? 0)),
  );
  const total = widths.reduce((sum, width) => sum + width);
  return {
    description: "",
    size: [Math.max(total, 300), ROW * shown.length],
    table: () => ({ head, rows }),
    draw({ pen, box }) {
      shown.forEach((line, number) => {
        const y = box.top + ROW * (number + 0.5);
        const type = number ? {} : { color: "muted", weight: 600 };
        let x = box.left;
        line.forEach((text, i) => {
          pen.text(text, i ? x + widths[i] : x, y, { ...type, align: i ? "right" : "left" });
          x += widths[i];
        });
        pen.line(box.left, y + ROW / 2, box.right, y + ROW / 2, { stroke: "grid" });
      });
    },
  };
}
