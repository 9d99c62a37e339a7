"""The coding lab: from pressing Run to the painted picture, the first time that the code is run."""

from support.coder import STEPS, verdict, write
from support.student_code import WITH_ARRAYS, WITH_LOOPS, altered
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


WRONG = {
    "grow": altered("grow", "max_depth - 1", "max_depth"),
    "weakest_link": altered("weakest_link", "min(found)", "max(found)"),
    "bagging": altered("bagging", "total / n_trees", "total"),
}
LARGEST = {"data": "salary", "rows": 300, "depth": 8, "trees": 30, "rounds": 100}


def time_runs(student, code, expected="passed", **keys):
    times = {}
    for name, source in code.items():
        write(student.open(lab="code", step=STEPS[name], **keys), source)
        student.python("")  # as while they type, the students' Python comes to rest
        times[name] = student.ask(TIME_RUN)
        assert verdict(student) == expected, name
    return times


def run(bench):
    def report(title, times, target=None):
        note = ", ".join(f"{name} {ms:.0f}" for name, ms in times.items())
        bench.report(f"Run to picture, {title}, at worst", max(times.values()), "ms", target, note)

    with bench.student() as student:
        for title, code in SOLUTIONS.items():
            report(title, time_runs(student, code), 200)
        report("with loops and a mistake", time_runs(student, WRONG, "wrong"))
        commented = {name: f"{code}# again" for name, code in WITH_LOOPS.items()}
        report("with loops, largest settings", time_runs(student, commented, **LARGEST))
