"""The real button, against the engine natively and the reference natively."""

import gzip
import marshal
import re
import subprocess

import numpy as np
import pytest

from sitebuild.parts import file_set, index_of
from support.browser import ROOT
from support.labs import settings_of
from support.marks import slow
from support.student import assert_same
from treelab.jobs import finish
from treelab.labs.kit.study import study_of
from treelab.labs.prune.experiment import model_of, validate
from treelab.models.parity import check_pruning

CASES = [
    (40, {"data": "hitters", "min_leaf": 5}),
    (3, {"data": "hitters"}),
]
MORE_CASES = [
    (35, {"data": "salary", "rows": 50, "loss": "absolute_error"}),
    (35, {"data": "loans", "rows": 50}),
    (30, {"data": "loans", "rows": 50, "impurity": "entropy", "prune_by": "impurity"}),
    (35, {"data": "moons", "rows": 50, "impurity": "misclassification"}),
    (20, {"data": "penguins", "holdout": 50}),
    (6, {"data": "carseats", "holdout": 50, "min_leaf": 10}),
]

REGION_COLOURS = """(canvas) => {
  const { scales: { x, y }, regions: { subtree: { tree, role } } } = canvas.parentElement.memory;
  const context = canvas.getContext("2d"), colours = [];
  tree.regions.node.forEach((node, i) => {
    const [left, top] = [x(tree.regions.x0[i]) + 3, y(tree.regions.y1[i]) + 3];
    const [width, height] = [x(tree.regions.x1[i]) - left - 3, y(tree.regions.y0[i]) - top - 3];
    if (role[node] !== 1 || width < 10 || height < 10) return;
    const tally = new Map();
    for (const pixel of new Uint32Array(context.getImageData(left, top, width, height).data.buffer)) {
      tally.set(pixel, (tally.get(pixel) ?? 0) + 1);
    }
    const commonest = [...tally].sort((a, b) => b[1] - a[1])[0][0];
    const centre = [(tree.regions.x0[i] + tree.regions.x1[i]) / 2, (tree.regions.y0[i] + tree.regions.y1[i]) / 2];
    colours.push([centre, [commonest & 255, (commonest >> 8) & 255, (commonest >> 16) & 255]]);
  });
  return colours;
}"""


def native_curve(values):
    settings = settings_of("prune", **values)
    study = study_of(settings)
    model = model_of(study, settings)
    return study, finish(validate(study, model, settings.folds, settings.resample))


@pytest.fixture
def without_motion(student):
    """Animating each new tree costs as much as growing and checking it."""
    student.page.emulate_media(reduced_motion="reduce")
    yield
    student.page.emulate_media(reduced_motion="no-preference")


@pytest.mark.usefixtures("without_motion")
@pytest.mark.parametrize(
    ("presses", "keys"), [*CASES, *slow(MORE_CASES)], ids=lambda each: str(each)[:40]
)
def test_every_press_gives_the_same_tree_in_the_browser_natively_and_by_the_reference(
    student, presses, keys
):
    student.open(lab="prune", folds=3, **keys)
    drawn = set()
    for _ in range(presses):
        student.press("Bootstrap resample").checked()
        page, settings = student.result, student.settings
        study, curve = native_curve(settings)
        counts = study.copies_in(settings["resample"])
        assert page["resample"]["counts"] == counts.tolist()
        assert_same(page, student.native(), ignore=["parity"])
        np.testing.assert_array_equal(page["tree"]["threshold"], curve.full.nodes_.threshold)
        report = finish(check_pruning(curve, study.training, counts, with_folds=True))
        assert report.difference is None
        assert report.compared == page["parity"]["compared"] | {"folds": 3}
        drawn.add(tuple(counts))
    assert len(drawn) == presses


def expected_colour(prediction, y):
    """A leaf's colour, worked out from ColorBrewer's stops and Okabe and Ito's list."""
    if len(prediction) > 1:
        base = np.array([[0, 114, 178], [230, 159, 0], [0, 158, 115]][prediction.argmax()])
        even = 1 / len(prediction)
        return 255 + (0.12 + 0.3 * (prediction.max() - even) / (1 - even)) * (base - 255)
    stops = bytes.fromhex("ffffd9edf8b1c7e9b47fcdbb41b6c41d91c0225ea8253494081d58")
    place = 8 * (0.08 + 0.84 * (prediction[0] - y.min()) / np.ptp(y))
    t, near = place % 1, np.frombuffer(stops, np.uint8).reshape(9, 3).astype(float)
    near = np.vstack([2 * near[0] - near[1], near, 2 * near[8] - near[7]])[int(place) :][:4]
    spline = (
        np.array([(1 - t) ** 3, 4 - 6 * t**2 + 3 * t**3, 1 + 3 * t + 3 * t**2 - 3 * t**3, t**3]) / 6
    )
    return 255 + 0.55 * (spline @ near - 255)


@pytest.mark.parametrize("data", ["hitters", "moons", "carseats", "penguins"])
def test_the_pixels_in_each_region_have_its_leafs_colour(student, data):
    student.open(lab="prune", data=data, leaves=9)
    for _ in range(3):
        student.press("Bootstrap resample").still()
        study, curve = native_curve(student.settings)
        model, scene = curve.estimator((curve.n_leaves <= 9).argmax()), student.result["scene"]
        colours = student.canvas("partition").evaluate(REGION_COLOURS)
        assert len(colours) > 1
        for centre, colour in colours:
            row = study.training.X[[scene["heldRow"] or 0]]
            for axis, value in zip((scene["x"], scene["y"]), centre, strict=True):
                row[0, axis["column"]] = np.floor(value + 0.25) if axis["levels"] else value
            np.testing.assert_allclose(
                colour, expected_colour(model.outputs(row)[0], study.training.y), atol=3
            )


TAMPER = """
_honest = assemble
def assemble(*arguments):
    trees = _honest(*arguments)
    trees.threshold[trees.right[0]] += 0.25
    return trees
"""


def brotli(way, contents):
    code = f"process.stdout.write(zlib.brotli{way}Sync(fs.readFileSync(0)))"
    return subprocess.check_output(["node", "-e", code], input=contents)


def test_one_wrong_threshold_fails_the_check_loudly(student, newcomer):
    path = "treelab/engine/assemble.py"
    source = (ROOT / "py" / path).read_text() + TAMPER
    compiling = f"import marshal; print(marshal.dumps(compile({source!r}, 'x', 'exec')).hex())"
    tampered = bytes.fromhex(student.open().python(compiling))

    def tamper(route):
        files = marshal.loads(honest := brotli("Decompress", gzip.decompress(route.fetch().body())))
        files[f"{path}c"] = files[f"{path}c"][:16] + tampered  # after the header
        # A download's size is checked, so other labs' entries in the index make room.
        homes = marshal.loads(files["index"]).items()
        files["index"] = index_of(
            {k: v for k, v in homes if not re.search(r"labs/(?!prune|kit)\w+/", k)}
        )
        route.fulfill(body=gzip.compress(brotli("Compress", file_set(files).ljust(len(honest))), 1))

    newcomer.page.context.route(re.compile(r"treelab-\w+\.bin"), tamper)
    newcomer.open(lab="prune").page.wait_for_selector(".badge[data-status=differs]")
    assert "Same tree" not in newcomer.text(".app")
    assert "where Years ≥ 4.5: the threshold is 117.75 here, but 117.5 there" in newcomer.text(
        "[role=alert]"
    )


def test_the_badge_never_vouches_for_a_tree_that_has_not_been_checked(student):
    student.open(lab="prune").checked()
    seen = student.lab.evaluate("""(lab) => new Promise((resolve) => {
      const seen = [];
      const look = () => {
        const now = `${lab.session.shown.values.resample} ${lab.shadowRoot.querySelector(".badge").dataset.status}`;
        if (seen.at(-1) !== now) seen.push(now);
        if (now !== "7 same") return;
        lab.removeController(watcher);
        resolve(seen);
      };
      const watcher = { hostUpdated: look };  // after every rendering: frames can be skipped
      lab.addController(watcher);
      look();
      lab.session.set({ resample: 7, folds: 9 });
    })""")
    assert seen == ["0 same", "7 checking", "7 same"]
    student.page.locator(".badge").click()
    assert f"rows and prediction {student.result['path']['leaves'][0]}" in student.text("dialog")
    student.press("Close")


def test_a_large_table_is_checked_only_when_asked(student):
    student.open(lab="prune", data="wide", rows=21, min_leaf=8)
    assert student.result["parity"] == {"status": "offered", "compared": None, "difference": None}
    student.press("Not checked: run the reference").checked()
