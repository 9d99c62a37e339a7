import assert from "node:assert/strict";
import { test } from "node:test";
import { defineLab } from "../../app/labs/kit/lab.js";
import { defaultsOf, fittedOf, readKeys, writeKeys } from "../../app/shell/link.js";
import { examples } from "./examples.js";

const labNamed = async (id) =>
  defineLab((await import(`#generated/labs/${id}.js`)).spec, { controls: {} });

async function read(link) {
  const keys = new URLSearchParams(link);
  const lab = await labNamed(keys.get("lab"));
  return { id: keys.get("lab"), lab, ...readKeys(lab, keys) };
}

for (const [link, wanted] of examples("links").read) {
  test(`${link} is read as Python reads it, and written back to the same values`, async () => {
    const { id, lab, values, problems } = await read(link);
    assert.deepEqual(problems, []);
    assert.deepEqual({ ...values, ...wanted }, values);
    assert.deepEqual(readKeys(lab, writeKeys(id, lab, values, [])), { values, problems });
  });
}

for (const [link, key] of examples("links").refused) {
  test(`${link} is named as a problem, and changes nothing`, async () => {
    const { lab, values, problems } = await read(`${link}&step=1`);
    assert.equal(problems.length, 1);
    assert.ok(problems[0].startsWith(`“${key}”`));
    assert.deepEqual(values, defaultsOf(lab, 1));
  });
}

test("a view-only key asks for no new result", async () => {
  const fitted = async (link) => read(link).then(({ lab, values }) => fittedOf(lab, values));
  assert.deepEqual(await fitted("lab=prune&leaves=3&theme=dark"), await fitted("lab=prune"));
  assert.notDeepEqual(await fitted("lab=prune&folds=3"), await fitted("lab=prune"));
});

test("a link gives the predictors of an own table by place", async () => {
  const { lab, values } = await read("lab=prune&x=Salary");
  assert.equal(writeKeys("prune", lab, values, ["Age", "Salary"]).get("x"), "#2");
});
