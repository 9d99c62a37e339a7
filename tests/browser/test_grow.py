import pytest

from support.student import assert_same


def leaves(student):
    return int(student.description("tree").split()[3])


def click(student, panel, x, y):
    student.page.mouse.click(*student.point(panel, x, y))
    return student.ready()


def slide(student, key, value):
    student.control(key).press("Home")
    for _ in range(value - 1):
        student.control(key).press("ArrowRight")
    assert student.ready().settings[key] == value


def test_each_step_is_true_of_the_picture_once_it_is_carried_out(student):
    assert "first split is Years < 4.5" in student.open(lab="grow").description("tree")
    assert student.text(".score") == "Training error 0.437"
    assert student.press("Step").text(".score") == "Training error 0.347"
    assert leaves(student.press("Undo")) == 2

    student.control("tool").select_option("delete")  # the next step takes the tool that it needs
    assert student.ready().next_step().settings["tool"] == "select"
    student.canvas("tree").press("ArrowUp")
    contest = student.ready().native()["stage"]["contest"]
    rival = contest["rival"]
    assert "Contest where Years ≥ 4.5" in student.text("[data-panel=contest]")
    assert f"Here {contest['best']['text']} wins" in student.text(".lesson")
    assert f"another predictor is {rival['behind']} behind" in student.text(".lesson")
    assert f"{rival['text']} gains {rival['gain']:.4g}" in student.text(".podium")
    assert f"({rival['behind']})" in student.text(".podium")

    rival = student.next_step().native()["stage"]["contest"]["rival"]
    assert f"{rival['text']}. It gains {rival['behind']} less" in student.text(".lesson")
    student.press("Take the runner-up")
    assert f"first split is {rival['text']}" in student.description("tree")
    assert "Below your cut" in student.text(".lesson")
    assert f"Test {student.native()['stage']['testError']:.3f}" in student.text(".score")

    assert "greedy leads" in click(student.next_step(), "partition", 0, 0).text(".lesson")
    shown = student.press("Step").press("Step").native()["stage"]
    race = f"{shown['impurity'][3]:.2f} against {shown['greedyImpurity'][3]:.1f}"
    assert f"You lead, with {race}" in student.text(".lesson")
    assert f"You lead at 4 leaves: your RSS is {race}" in student.text("[data-panel=race]")

    before = student.next_step().native()["stage"]["testError"]
    assert (leaves(student), leaves(student.answer("rise"))) == (4, 21)
    assert f"is right. It was {before:.3f} at depth 2" in student.text(".question")
    slide(student, "depth", 3)
    assert leaves(student) <= 8

    points = student.next_step().result["scene"]["points"]
    click(student, "partition", points["x"][7], points["y"][7])
    followed = student.native()["stage"]["followed"]
    assert followed["row"] == 7
    assert all(value in student.text(".reasons") for _, _, value in followed["reasons"])
    assert f"answers {student.page.locator('.reasons li').count()} question" in student.text(
        ".lesson"
    )

    assert not student.next_step().page.locator("[data-panel=groupings]").count()
    said = student.answer("Yes").description("groupings")
    assert (said.count("gains"), said.count("tried")) == (7, 3)
    assert "✓" in student.text(".question")

    assert not student.next_step().page.locator("[data-panel=tree]").count()
    assert "YearsEmployed < 17.5 or missing" in student.answer("Below").description("tree")
    assert "✓" in student.text(".question")
    assert_same(student.result, student.native())


def test_the_followed_rows_path_is_the_one_highlighted_until_a_node_is_selected(student):
    leaf = student.open(lab="grow", step=6).result["stage"]["followed"]["leaf"]
    assert "Dashed: row 1" in student.text("[data-panel=tree]")
    student.canvas("tree").press("ArrowUp")  # from the highlighted node
    assert student.ready().settings["node"] == student.result["stage"]["paths"][leaf][:-1]
    assert "Dashed" not in student.text("[data-panel=tree]")


def test_no_number_of_the_contest_breaks_across_lines(student):
    student.open(lab="grow", data="smooth", hide="tree")
    faults = []
    for width in (700, 950, 1366):
        student.page.set_viewport_size({"width": width, "height": 768})
        student.still().panel("contest")
        broken = student.page.locator(".podium").evaluate("""(podium) => {
          const walker = document.createTreeWalker(podium, NodeFilter.SHOW_TEXT), range = new Range();
          const broken = podium.scrollWidth > podium.clientWidth ? ["too wide"] : [];
          while (walker.nextNode()) {
            for (const { 0: text, index } of walker.currentNode.data.matchAll(/[\\d.]+/g)) {
              range.setStart(walker.currentNode, index);
              range.setEnd(walker.currentNode, index + text.length);
              if (range.getClientRects().length > 1) broken.push(text);
            }
          }
          return broken;
        }""")
        faults += broken
    assert not faults


def test_next_offers_the_students_cuts_back(student):
    restore = student.page.locator("[name=restore]")
    student.open(lab="grow", step=3).next_step()
    assert not restore.count()

    click(student, "partition", 0, 0).press("Step").press("Step")
    settings, result = student.settings, student.result
    assert result["stage"]["byHand"] == [0]
    assert student.next_step().settings["cuts"] == ""
    assert "Your cuts were set aside" in student.text(".notice")
    restore.click()
    assert student.ready().settings == settings
    assert_same(student.result, result)
    assert "You lead" in student.text(".lesson")
    assert not restore.count()


def test_a_predictor_with_no_allowed_cut_gets_a_sentence(student):
    student.open(lab="grow", step=6, min_leaf=30, all=1)
    assert "Home has no allowed cut here" in student.description("contest")


def test_a_leaf_too_narrow_for_a_caption_says_why_it_stopped_when_pointed_at(student):
    student.open(lab="grow", step=5, depth=4).still()
    x, y = student.canvas("tree").evaluate("""(canvas) => {
      const box = canvas.getBoundingClientRect(), { memory, scale } = canvas.parentElement;
      const leaf = memory.tree.layout.places.find(({ depth }) => depth === 4);
      return [box.left + scale * leaf.x, box.top + scale * leaf.y];
    }""")
    student.page.evaluate("""() => {
      const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
      prototype.fillText = function (text, ...place) {
        if (text.startsWith("stopped: at the depth limit, 4")) window.isExplained = true;
        fillText.call(this, text, ...place);
      };
    }""")
    student.page.mouse.move(x, y)
    student.page.wait_for_function("() => window.isExplained")


def test_play_steps_until_the_tree_has_stopped(student):
    student.open(lab="grow", depth=2).press("Play")
    student.page.wait_for_function("() => location.hash.includes('splits=3')")
    assert leaves(student.ready()) == 4
    assert student.page.get_by_role("button", name="Play").is_disabled()


@pytest.mark.parametrize("keys", [{}, {"play": 1}])
def test_back_after_play_returns_to_the_tree_before_it_and_stays_there(student, keys):
    student.open(lab="grow", depth=2, **keys)
    if not keys:
        student.press("Play")
    student.page.wait_for_function("() => location.hash.includes('splits=3')")
    assert leaves(student.ready().go_back()) == 2
    assert student.page.get_by_role("button", name="Play").is_enabled()


def test_the_followed_point_stays_the_same_through_deletions_and_their_undoing(student):
    def followed():
        row = student.result["stage"]["followed"]
        return row and student.result["scene"]["points"]["x"][row["row"]]

    points = student.open(lab="grow", data="ten-points", row=5, tool="delete").result["scene"]
    x, y = points["points"]["x"], points["points"]["y"]
    for deleted in (7, 1, 3):
        click(student, "partition", x[deleted], y[deleted])
        assert followed() == x[4]
    assert student.control("row").input_value() == "3"
    for _ in range(3):
        student.press("Undo edit")
        assert followed() == x[4]
    click(student, "partition", x[4], y[4])
    assert followed() is None


def test_a_cut_that_splits_has_hidden_is_told_of_and_step_does_not_replay_it(student):
    click(student.open(lab="grow", splits=0, tool="down"), "partition", 15, 100)
    mine = student.description("tree")
    student.control("splits").press("Home")
    assert "1 cut by hand" in student.ready().text(".notice")
    student.control("splits").press("ArrowRight")
    assert student.ready().description("tree") == mine
    student.control("splits").press("Home")
    promised = student.ready().result["stage"]["gain"][0]
    assert "first split is Years < 4.5" in student.press("Step").description("tree")
    assert (student.result["stage"]["gain"][0], student.settings["cuts"]) == (promised, "")


def test_moves_survive_a_reload_and_are_undone_in_order(student):
    student.open(lab="grow", splits=2, node="root", tool="across").press("Take the runner-up")
    click(student.press("Step"), "partition", 22, 200)
    before = student.result["stage"]
    assert (leaves(student), len(before["byHand"])) == (5, 2)
    student.page.reload()
    assert student.ready().result["stage"]["order"] == before["order"]
    for n_leaves, n_by_hand in [(4, 1), (3, 1), (3, 0), (2, 0)]:
        student.press("Undo")
        assert (leaves(student), len(student.result["stage"]["byHand"])) == (n_leaves, n_by_hand)


def test_a_cut_with_an_empty_side_gets_a_sentence_until_the_next_step(student):
    click(student.open(lab="grow", tool="down"), "partition", 24.6, 100)
    assert "one side empty" in student.text(".notice")
    assert leaves(student) == 2
    assert leaves(student.press("Step")) == 3
    assert student.settings["cuts"] == ""


def test_aiming_along_a_score_curve_asks_python_nothing_until_the_cut_is_made(student):
    started = student.open(lab="grow", all=1).still().lab.evaluate("lab => lab.session.run.started")
    student.drag(student.point("contest", 200, 20), student.point("contest", 150, 20))
    assert student.lab.evaluate("lab => lab.session.run.started") == started
    tree = student.press("Cut at the line").result["stage"]["tree"]
    assert (tree["column"][0], tree["threshold"][0]) == (1, pytest.approx(150, abs=2))


def test_the_keyboard_selects_aims_and_cuts(student):
    student.open(lab="grow", tool="across").still()
    student.canvas("tree").press("ArrowDown")
    assert student.ready().settings["node"] == "L"
    for key in ("ArrowUp", "ArrowLeft", "Enter"):
        student.canvas("tree" if key == "ArrowUp" else "contest").press(key)
        student.ready()
    assert "first split is Years < 3.5" in student.description("tree")
    for key in ("Shift+ArrowUp", "Enter"):
        student.canvas("partition").press(key)
    assert student.ready().settings["cuts"].endswith(",1_2_R_1_148")


def test_a_finger_cuts_a_category(phone):
    phone.open(lab="grow", data="carseats", splits=0, tool="across").still()
    phone.swipe((phone.point("partition", 100, 1.4), phone.point("partition", 100, 0.6)))
    assert "first split is ShelveLoc in {Bad}" in phone.description("tree")


def test_points_are_moved_deleted_and_added_and_the_edits_undone(student):
    student.open(lab="grow", data="ten-points").press("Move")
    student.drag(student.point("partition", 5, 2.6), student.point("partition", 5, 8))
    assert "first split is x < 4.5" in student.description("tree")
    assert "for 9 points" in click(student.press("Delete"), "partition", 1, 2.1).description(
        "partition"
    )
    assert "for 10 points" in click(student.press("Add"), "partition", 3, 5).description(
        "partition"
    )
    assert_same(student.result, student.native())
    for _ in range(3):
        student.press("Undo edit")
    assert "first split is x < 5.5" in student.description("tree")


@pytest.mark.parametrize(("n_deleted", "sentence"), [(10, "no points"), (9, "only one point")])
def test_too_few_points_get_a_picture_and_a_sentence(student, n_deleted, sentence):
    for step in (1, 2):
        edits = "_".join(["d0"] * n_deleted)
        student.open(lab="grow", step=step, all=1, data="ten-points", edits=edits)
        assert sentence in student.text(".notice")
        assert "NaN" not in student.text(".app") + student.description("partition")


@pytest.mark.parametrize("data", ["curve", "carseats", "penguins", "loans", "wide"])
def test_each_kind_of_data_gives_native_pythons_picture(student, data):
    student.open(lab="grow", data=data, splits=5, row=4, node="root").press("Take the runner-up")
    assert_same(student.result, student.native())
    assert student.overflow() == (0, 0)
