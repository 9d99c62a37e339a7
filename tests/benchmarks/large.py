"""Every lab that takes own data, on a census of 32,561 × 15 with a quarter held out."""

from importlib import import_module

from benchmarks.controls import OPEN
from benchmarks.own_data import drop, like_census, real_or
from support.bench import megabytes, time_action
from treelab.labs.kit.declarations import declarations_of

BUSIEST_VIEW = {"impurity": "&show=trees", "variance": "&show=measure"}
"""These labs open on a view that fits nothing."""


def takes_own_data(lab):
    data = declarations_of(import_module(f"treelab.labs.{lab}.spec").Settings).get("data")
    return data is not None and data.details.get("tables", "none") != "none"


def run(bench):
    with bench.student() as student:
        drop(student.open(lab="grow", all=1), real_or("adult.data", like_census))
        student.use_table()
        for lab in filter(takes_own_data, bench.labs):
            link = f"lab={lab}&data=own&holdout=25&all=1{BUSIEST_VIEW.get(lab, '')}"
            took = time_action(student, OPEN, link)
            bench.report(f"{lab}: first picture", took["first"] / 1000, "s", 2)
            bench.report(f"{lab}: longest wait for Stop", took["wait"], "ms", 100)
            target = 60 if lab == "compare" else None
            bench.report(f"{lab}: complete", took["complete"] / 1000, "s", target)
        bench.report("memory, at its highest", megabytes(student), "MB", 600)
