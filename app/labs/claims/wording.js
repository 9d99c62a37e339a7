/** The claims in words, in the order of `catalogue.py`, which holds their experiments. */

export const VERDICTS = { true: "True", false: "False", depends: "It depends" };

/** `test` says when a case bears the claim out, and `moral` explains the usual verdict. */
export const CLAIMS = [
  {
    id: "region",
    topic: "Reading a leaf",
    statement: "In this tree, every player with 118 hits or more ends in the right-hand leaf.",
    test: "send every player down the tree, and see whether all those with 118 hits or more get there.",
    moral:
      "A leaf's region is every condition on the way down from the root, not only the last one.",
  },
  {
    id: "squares",
    topic: "Squaring residuals",
    statement:
      "The plain sum of the residuals, unsquared, would do just as well for choosing a cut.",
    test: "score every cut of the ten points both ways, and see whether the plain sum tells any two apart.",
    moral:
      "Residuals from a group's own mean cancel, so every cut scores zero. Squares or absolute values stop them cancelling.",
  },
  {
    id: "shapes",
    topic: "The shape of regions",
    statement: "A leaf's region can take whatever shape the data call for, such as a disc.",
    test: "grow a tree on one class inside another, and look on a fine grid for a leaf that is not a rectangle.",
    moral:
      "Each cut tests one predictor, so every region is a box. A curved boundary becomes a staircase of many boxes.",
  },
  {
    id: "error-rate",
    topic: "Splitting on error rate",
    statement:
      "The error rate can give two splits the same score when only one of them makes a pure node.",
    test: "split 400 and 400 into (300, 100) + (100, 300), or into (200, 400) + (200, 0), and see whether the error rates tie.",
    moral:
      "The error rate counts only the mistakes made now. Gini and entropy also reward a node that needs no more work, so trees are grown with them.",
  },
  {
    id: "pruning",
    topic: "Pruning",
    statement: "Pruning a full tree by cross-validation clearly lowers its test error.",
    test: "the claim holds if the pruned tree's test error is at least 5% below the full tree's.",
    moral:
      "Pruning pays when the small leaves fit only noise. On a smooth surface with little noise they still learn something, and pruning only simplifies.",
  },
  {
    id: "what-matters",
    topic: "What one tree shows",
    statement: "The predictors that a small tree never splits on are of no use for predicting.",
    test: "the claim holds if a forest on the unused predictors alone does less than 10% better than guessing the mean.",
    moral:
      "Only one predictor can win each split, and it hides others that carry the same news. One tree is not a ranking.",
  },
  {
    id: "lines",
    topic: "Trees against lines",
    statement:
      "When the truth is not linear, a pruned tree predicts better than linear regression.",
    test: "the claim holds if the tree has the lower test error, on average over ten training sets.",
    moral:
      "A tree wins when the truth has steps and corners. A gentle bend costs a line less than a staircase costs a tree.",
  },
  {
    id: "learning-rate",
    topic: "Learning fast",
    statement:
      "Boosting predicts better when it adds each tree in full than when it adds a tenth of it.",
    test: "the claim holds if the lowest test error with λ = 1 is below the lowest with λ = 0.1.",
    moral:
      "A full step takes in each tree's mistakes along with what it found. Small steps need more rounds, and end lower.",
  },
  {
    id: "more-trees",
    topic: "Too many trees",
    statement: "Adding more and more trees to an ensemble ends up making it worse.",
    test: "the claim holds if the test error at the last tree is at least 10% above its lowest.",
    moral:
      "A bagged average only settles down. Boosting keeps fitting what is left, which in the end is noise, so its number of rounds must be chosen.",
  },
  {
    id: "forests",
    topic: "Forest or bagging",
    statement: "A random forest predicts better than bagging.",
    test: "the claim holds if 200 trees have a lower test error with m = 3 than with all ten predictors.",
    moral:
      "A small m makes trees less alike, but each one worse. That pays when predictors can stand in for each other, and not when half of them are noise.",
  },
  {
    id: "out-of-bag",
    topic: "Rows for validation",
    statement: "Bagging can estimate its error on new data without any rows being set aside.",
    test: "the claim holds if the out-of-bag error of 200 trees is within 20% of their error on fresh rows.",
    moral:
      "Each row is left out of about 37% of the bags, and those trees can be tested on it. With very few trees that estimate runs high.",
  },
  {
    id: "thresholds",
    topic: "A printed threshold",
    statement: "A tree's first threshold would come out much the same from another sample.",
    test: "the claim holds if two thirds of 200 resamples cut the same predictor within 2% of its range of the original.",
    moral:
      "A real jump in the response pins the threshold down. On a smooth slope many cuts score almost alike, however many digits are printed.",
  },
  {
    id: "greedy",
    topic: "Greedy growth",
    statement:
      "Taking the best split at every step can miss a far better tree with the same number of leaves.",
    test: "the claim holds if four leaves cut by hand have under half the training error of greedy's four.",
    moral:
      "Greedy growth looks one split ahead. A cut that gains nothing by itself can be the one that makes the next cuts work.",
  },
  {
    id: "bias",
    topic: "Averaging and bias",
    statement: "Averaging many trees removes their bias as well as their variance.",
    test: "the claim holds if 50 trees have under half the bias² of one of them, over 20 fresh data sets.",
    moral:
      "The average has the same expected prediction as each tree in it. What they all get wrong, it gets wrong.",
  },
  {
    id: "floor",
    topic: "Endless trees",
    statement: "However many trees are averaged, some variance remains.",
    test: "the claim holds if the floor ρσ², measured over 20 fresh data sets, is more than two standard errors above zero.",
    moral:
      "All the trees learn from the same rows, so they share that sample's luck. More trees cannot remove the shared part.",
  },
  {
    id: "extrapolation",
    topic: "Beyond the data",
    statement: "A tree that has learned a steady rise carries it on beyond the range of its data.",
    test: "the claim holds if the tree rises by at least a tenth as much as the truth does beyond the last point.",
    moral:
      "Everything past the last cut falls in one leaf, so the prediction is flat. A line can extrapolate, if its shape is right.",
  },
];
