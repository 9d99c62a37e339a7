"""Choose a classifier's threshold without the test rows, and then score it on them."""

import numpy as np

from treelab import (
    RandomForestClassifier,
    calibration_curve,
    confusion_matrix,
    cross_val_predict,
    load_dataset,
    roc_auc_score,
)

# The settings on screen.
table = load_dataset("caravan")
table, test = table.split(0.25, seed=1)
X, y = table.drop("Purchase"), table["Purchase"]
X_test, y_test = test.drop("Purchase"), test["Purchase"]
model = RandomForestClassifier(random_state=1)
seed = 1
has_two_classes = True
positive = "Yes"
miss = 1.0
alarm = 1.0
by_cost = False
threshold = 0.5

# Each training row gets its chances from trees that never saw it.
if isinstance(model, RandomForestClassifier):
    held_out = model.set_params(oob_score=True).fit(X, y).oob_decision_function_
else:
    held_out = cross_val_predict(model.fit(X, y), X, y, method="predict_proba", random_state=seed)
column = model.classes_.tolist().index(positive)
probabilities = held_out[:, column].round(12)  # or a sum's last bit could pass a threshold


def cost_at(limit: float) -> float:
    """Return what the mistakes on the training rows cost."""
    missed = ((probabilities <= limit) & (y == positive)).sum()
    false_alarms = ((probabilities > limit) & (y != positive)).sum()
    return round(float(miss * missed + alarm * false_alarms), 9)


# A tie goes to the nearest to the threshold that would suit true chances.
ideal = alarm / (alarm + miss)
cheapest = min(np.arange(1001) / 1000, key=lambda limit: (cost_at(limit), abs(limit - ideal)))
print("cheapest threshold:", cheapest)

# Only now are the test rows used.
test_probabilities = model.predict_proba(X_test)[:, column].round(12)
is_positive = y_test == positive
is_flagged = test_probabilities > (cheapest if by_cost else threshold)
counts = confusion_matrix(is_positive, is_flagged, labels=[True, False]).ravel()
for outcome, count in zip(("caught", "missed", "false alarms", "cleared"), counts, strict=True):
    print(f"{outcome}:", count)

is_right = is_flagged == is_positive if has_two_classes else model.predict(X_test) == y_test
print("accuracy:", is_right.mean())
print("area under the ROC curve:", roc_auc_score(is_positive, test_probabilities))
calibration = calibration_curve(is_positive, test_probabilities, n_bins=10)
for observed, predicted in zip(*calibration, strict=True):
    print(f"share of the class where the model says {predicted:.0%}:", observed)
