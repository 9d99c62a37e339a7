import assert from "node:assert/strict";
import { test } from "node:test";
import { Channel } from "../../app/runtime/channel.js";
import { Died } from "../../app/runtime/errors.js";

/** A Python whose every call waits until the test answers it. */
function scripted() {
  const calls = [];
  const send = (name, _, view) =>
    new Promise((resolve, reject) => {
      const answer = (value) => resolve([JSON.stringify(value), new ArrayBuffer(0)]);
      if (name === "cancel") resolve();
      calls.push({ name, view, answer, reject });
    });
  const channel = new Channel(() => ({ started: Promise.resolve(), send }));
  const heard = [];
  const ask = (name) =>
    channel.ask({
      start: name,
      view: () => `view of ${name}`,
      prepare: async () => {},
      onAnswer: (answer) => heard.push({ name, ...answer }),
      onFailure: (error) => heard.push({ name, error }),
    });
  const latest = async () => {
    await new Promise(setImmediate);
    return calls.at(-1);
  };
  return { channel, ask, heard, latest, names: () => calls.map(({ name }) => name) };
}

test("a task is advanced until it is done", async () => {
  const { ask, heard, latest, names } = scripted();
  ask("a");
  (await latest()).answer({ progress: 0.5 });
  assert.equal((await latest()).view, "view of a");
  (await latest()).answer({ result: 1, isSettled: true, isDone: true });
  await latest();
  assert.deepEqual(names(), ["a", "advance"]);
  assert.deepEqual(
    heard.map(({ progress, result }) => progress ?? result),
    [0.5, 1],
  );
});

test("of the requests made while Python is busy, only the newest is started", async () => {
  const { ask, heard, latest, names } = scripted();
  ask("a");
  const first = await latest();
  for (const name of ["b", "c", "d"]) ask(name);
  first.answer({ result: "overtaken" });
  await latest();
  assert.deepEqual(names(), ["a", "d"]);
  assert.deepEqual(heard, [{ name: "a", result: "overtaken" }]);
});

test("stopping cancels the task, and the answer under way is still heard", async () => {
  const { channel, ask, heard, latest, names } = scripted();
  ask("a");
  const first = await latest();
  channel.ask(null);
  first.answer({ result: 1 });
  await latest();
  assert.deepEqual([names(), heard.length], [["a", "cancel"], 1]);
});

test("a part that is not sent again is the very same object", async () => {
  const { ask, heard, latest } = scripted();
  ask("a");
  (await latest()).answer({ result: { parts: [{ x: 1 }] } });
  (await latest()).answer({ progress: 0.5 });
  (await latest()).answer({ result: { parts: [{ $same: true }, { x: 2 }] }, isDone: true });
  await latest();
  assert.equal(heard[2].result.parts[0], heard[0].result.parts[0]);
});

test("a request outlives two deaths of Python, but not three, and no other error", async () => {
  const { ask, heard, latest, names } = scripted();
  ask("a");
  for (const _ of [1, 2, 3]) (await latest()).reject(new Died());
  await latest();
  ask("b");
  (await latest()).reject(new Error("Traceback"));
  await latest();
  assert.deepEqual(names(), ["a", "a", "a", "b"]);
  assert.deepEqual(
    heard.map(({ error }) => error instanceof Died),
    [true, false],
  );
});
