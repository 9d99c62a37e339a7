"""Score a model of a number on the test rows, against always guessing the mean."""

import numpy as np

from treelab import RandomForestRegressor, load_dataset, mean_squared_error

# The settings on screen.
table = load_dataset("hitters")
table, test = table.split(0.25, seed=1)
X, y = table.drop("LogSalary"), table["LogSalary"]
X_test, y_test = test.drop("LogSalary"), test["LogSalary"]
model = RandomForestRegressor(random_state=1)

model.fit(X, y)
print("training error:", mean_squared_error(y, model.predict(X)))
print("test error:", mean_squared_error(y_test, model.predict(X_test)))
print("guessing error:", mean_squared_error(y_test, np.full(len(y_test), y.mean())))
