/** Files dropped on the page that are no tables: a lesson to preview, or answers to load. */

import { droppedFiles } from "../site.js";

/**
 * Take up some dropped files, and return whether they were of those kinds.
 * @param {import("../element.js").TreeLab} element
 * @param {File[]} files a lesson's data files may come with it
 */
export function takeLessonFiles(element, files) {
  const { session } = element;
  const lesson = files.find(({ name }) => /\.toml$/i.test(name));
  const answers = files.find(({ name }) => /\.json$/i.test(name));
  if (lesson) {
    const name = lesson.name.slice(0, -".toml".length);
    for (const file of files) droppedFiles.set(file.name, file);
    droppedFiles.set(`${encodeURIComponent(name)}.toml`, lesson);
    const isAgain = session.lessonName === name && !!session.lesson;
    const keys = new URLSearchParams({ lesson: name });
    if (isAgain) keys.set("step", `${session.steps.number}`);
    session.turnTo(keys);
  } else if (answers) session.lesson?.load(element, answers);
  return !!(lesson ?? (answers && session.lesson));
}
