"""Claims about judging a model, choosing one, and explaining it."""

from typing import Any

import numpy as np

from treelab import (
    DecisionTreeClassifier,
    DummyClassifier,
    GridSearchCV,
    Job,
    RandomForestClassifier,
    calibration_curve,
    finish,
    load_dataset,
    shap_slices,
)

Experiment = Job[tuple[bool, dict[str, float], Any]]
"""It yields its progress. It returns whether the claim holds, its numbers, and what to draw."""


def trust_accuracy(data: str, response: str, seed: int) -> Experiment:
    """Does a tree make under half as many mistakes as always guessing the commonest class?"""
    train, test = load_dataset(data).split(0.25, seed=seed)
    X, y = train.drop(response), train[response]
    tree = yield from DecisionTreeClassifier(max_depth=3).fit_slices(X, y)
    ours, guessed = (
        model.score(test.drop(response), test[response])
        for model in (tree, DummyClassifier().fit(X, y))
    )
    return 1 - ours < (1 - guessed) / 2, {"The tree": ours, "Always guessing": guessed}, {}


def trust_the_winner(n_searches: int, seed: int) -> Experiment:
    """On coin flips, are the winners' CV errors within 0.02 of their errors on new rows?"""
    depths = [1, 2, 3, 4, 5, 6, 8, 10, None]
    grid = [{"max_depth": depths, "min_samples_leaf": [size]} for size in (1, 2, 5, 10, 20)]
    search = GridSearchCV(DecisionTreeClassifier(), grid, refit=False, random_state=seed)
    promised, delivered = [], []
    for number in range(n_searches):
        train = load_dataset("coins", seed=seed, sample=2 * number + 2)
        unseen = load_dataset("coins", seed=seed, sample=2 * number + 3, n_rows=400)
        X, y = train.drop("Side"), train["Side"]
        for share in search.fit_slices(X, y):
            yield round(number + share, 6) / n_searches
        cv_errors = 1 - search.cv_results_["mean_test_score"]
        winner = cv_errors.round(9).argmin()  # the first, among ties
        tree = DecisionTreeClassifier(**search.cv_results_["params"][winner]).fit(X, y)
        promised.append(cv_errors[winner])
        delivered.append(1 - tree.score(unseen.drop("Side"), unseen["Side"]))
    cv, new = float(np.mean(promised)), float(np.mean(delivered))
    return abs(cv - new) < 0.02, {"The winners, by CV": cv, "The winners, on new rows": new}, {}


def take_at_its_word(noise: float, seed: int) -> Experiment:
    """Where a forest gives a chance above 0.9, is it right within 0.05 of as often as it says?"""
    train = load_dataset("moons", noise=noise, seed=seed)
    test = load_dataset("moons", noise=noise, seed=seed, n_rows=2000, sample=1)
    forest = RandomForestClassifier(random_state=seed)
    yield from forest.fit_slices(train.drop("class"), train["class"])
    probabilities = forest.predict_proba(test.drop("class"))[:, 1].round(12)
    observed, predicted = calibration_curve(test["class"] == "B", probabilities, n_bins=10)
    numbers = {"Mean chance, in the top tenth": predicted[-1], "Share that came true": observed[-1]}
    curves = {"As it says": ([0, 1], [0, 1]), "Forest": (predicted, observed)}
    return abs(predicted[-1] - observed[-1]) < 0.05, numbers, curves


def blame_the_ice_cream(seed: int) -> Experiment:
    """Do high sales go with more rescues even among days that are equally warm?"""
    train = load_dataset("beach", seed=seed)
    fresh = load_dataset("beach", seed=seed, n_rows=20_000, sample=1)
    forest = RandomForestClassifier(random_state=seed)
    for _ in forest.fit_slices(train.drop("Outcome"), train["Outcome"]):
        yield 0.0
    explanation = yield from shap_slices(forest, fresh.drop("Outcome")[:2000:10])
    sizes = np.abs(explanation.values).mean(axis=0)
    credit = sizes[train.columns.index("IceCreams")] / sizes.sum()

    sales, warmth = fresh["IceCreams"], fresh["Temperature"]
    is_rescue = fresh["Outcome"] == "rescue"

    def gap_among(days: Any) -> float:
        """Return how much more often there is a rescue on the days of higher sales."""
        is_high = sales[days] > np.median(sales[days])
        return float(is_rescue[days][is_high].mean() - is_rescue[days][~is_high].mean())

    overall = gap_among(slice(None))
    matched = float(np.mean([gap_among(warmth == degrees) for degrees in np.unique(warmth)]))
    numbers = {
        "Ice cream's share of the Shapley values": credit,
        "Rise in rescues with high sales": overall,
        "The same, on equally warm days": matched,
    }
    return matched > overall / 10, numbers, {}


# The settings on screen.
experiment = trust_the_winner
cases: dict[str, Any] = {"Coin flips": {"n_searches": 10, "seed": 1}}

if __name__ == "__main__":
    for name, arguments in cases.items():
        holds, numbers, _ = finish(experiment(**arguments))
        for label, value in {**numbers, "the claim holds": holds}.items():
            print(f"{name}, {label}:", value)
