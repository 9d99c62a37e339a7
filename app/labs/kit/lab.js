/** What a lab is. The shell does the rest: link, controls, Python, progress and layout. */

/**
 * @typedef {import("lit").TemplateResult | string | typeof import("lit").nothing} Content
 * @typedef {Record<string, import("./settings.js").Setting<any>>} Declarations
 */

/**
 * The values of some declared settings.
 * @template {Declarations} D
 * @typedef {{ [K in keyof D]: D[K]["initial"] }} Values
 */

/**
 * All that a lab may look at and do.
 * @template S the values of its settings
 * @template R its result: all that its Python has yielded, merged
 * @typedef {object} View
 * @property {R} result
 * @property {S} settings those that the result answers, with the present view-only ones
 * @property {import("./data.js").DatasetEntry} dataset
 * @property {boolean} isComplete false while the result streams in, and after Stop
 * @property {(changes: Partial<S> | ((now: S) => Partial<S>), isFinal?: boolean) => void} set
 *   Until a drag is final, the link and the history are left alone.
 * @property {Record<string, any>} ui passing state such as a hover; emptied by each new result
 * @property {(changes: Record<string, any>) => void} setUi
 * @property {(key: string) => Content} control a setting's control, to put in a panel
 * @property {(title: string, body: () => Content) => void} openDialog
 * @property {(text: string, lab: string, settings?: Record<string, unknown>) => Content} link
 */

/**
 * @typedef {object} Panel
 * @property {string} id its name in the layout
 * @property {string} title
 * @property {Content} [note] beside the title: a legend, a hint or small controls
 * @property {import("../../widgets/figure.js").Figure} [figure]
 * @property {Content} [body] below the figure, or in place of one
 * @property {number} [height] of the figure, in em, when panels are stacked on a phone
 *
 * @typedef {{ areas: string[], columns: string, rows: string, scrolls?: boolean }} Layout
 *   Tracks are plain lengths or fractions, without `minmax`.
 */

/**
 * @template S, R
 * @typedef {object} Step
 * @property {string} action the bold thing to do
 * @property {(view: View<S, R>) => Content} text with live numbers
 * @property {Partial<S>} [set] undone on leaving the step, unless the next sets it too
 */

/**
 * @template S, R
 * @typedef {object} Lab
 * @property {string} question
 * @property {string} [styles] the text of a style sheet of its own
 * @property {Declarations} settings
 * @property {Step<S, R>[]} steps
 * @property {(view: View<S, R>) => Content} [actions] at the right end of the controls
 * @property {(view: View<S, R>) => Content} [alert] across the page, above the panels
 * @property {Layout | ((view: View<S, R>) => Layout)} layout a CSS grid
 * @property {(view: View<S, R>) => Panel[]} panels
 * @property {(view: View<S, R>) => Partial<S>} [reached] after Stop, the settings whose whole
 *   result is the part on screen; code and exports are made for those
 */

export {};
