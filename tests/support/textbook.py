"""Taking numbers off the page, to set the textbook's exercises beside scikit-learn."""

import io

import pandas as pd


def numbers_of(student, panel, names=0):
    """Return the table that a panel's Numbers button shows. Its first columns may be `names`."""
    student.panel(panel).locator(".numbers").press("Enter")
    head, *rows = student.page.locator("dialog table").evaluate(
        "table => [...table.rows].map((row) => [...row.cells].map((cell) => cell.innerText))"
    )
    student.press("Close")
    table = pd.DataFrame(rows, columns=head).drop(columns="Details", errors="ignore")
    table = table.set_index(head[:names]) if names else table
    return table.replace({"[,%]": "", "−": "-"}, regex=True).astype(float)


def exported_rows(student, response, predictors):
    """Return X and y of the training rows, then of the test rows, with categories as dummies."""
    rows = pd.read_csv(io.BytesIO(student.press("Export").download("Predictions", "CSV")))
    student.press("Close")
    X, y = pd.get_dummies(rows[list(predictors)], dtype=float), rows[response]
    return [each[rows["part"] == part] for part in ("training", "test") for each in (X, y)]
