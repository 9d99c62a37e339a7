"""The coding lab: from pressing Run to the painted picture, the first time that the code is run."""

from support.coder import STEPS, verdict, write
from support.student_code import WITH_ARRAYS, WITH_LOOPS
from treelab.labs.code.sources import solution

TIME_RUN = """async (lab) => {
  const root = lab.shadowRoot, pause = () => new Promise((resolve) => setTimeout(resolve));
  const start = performance.now();
  root.querySelector("[name=run]").click();
  do await pause(); while (root.querySelector(".verdict").ariaBusy === "true");
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}"""

SOLUTIONS = {
    "the reference's": {name: solution(name) for name in STEPS},
    "with arrays": WITH_ARRAYS,
    "with loops": WITH_LOOPS,
}


def run(bench):
    with bench.student() as student:
        time_runs(bench, student.open(lab="code"))


def time_runs(bench, student):
    for title, code in SOLUTIONS.items():
        student.page.evaluate("localStorage.removeItem('tree-lab:code-lab.v1')")
        times = {}
        for name, step in STEPS.items():
            write(student.open(lab="code", step=step), code[name])
            student.python("")  # as while they type, the students' Python comes to rest
            times[name] = student.ask(TIME_RUN)
            assert verdict(student) == "passed", name
        note = ", ".join(f"{name} {ms:.0f}" for name, ms in times.items())
        bench.report(
            f"code: Run to picture, {title}, at worst", max(times.values()), "ms", 200, note
        )
