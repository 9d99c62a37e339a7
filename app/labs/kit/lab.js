/** What a lab is to the page. The shell does the rest: link, controls, Python, lesson and layout. */

/**
 * @import { DatasetEntry } from "#generated/kit.js"
 * @import { Controls, Declaration, Setting, Values } from "./settings.js"
 * @typedef {import("lit").TemplateResult | string | typeof import("lit").nothing} Content
 */

/**
 * All that a lab may look at and do. Each lab's own `View` is generated, with its types filled in.
 * @template S, R, F
 * @typedef {object} View
 * @property {S} settings those that the result answers, with the present view-only ones
 * @property {S} asked the newest settings, which the result may not answer yet
 * @property {R} result whole, or as far as it has come
 * @property {F} facts during a drag, they may be a frame behind the settings
 * @property {DatasetEntry} dataset
 * @property {boolean} isComplete false while the result streams in, and after Stop
 * @property {"wide" | "column" | "phone"} size how much room the lab has
 * @property {(id: string) => boolean} hidesPanel whether the link does
 * @property {boolean} showsEverything false while only the panels of a step are on show
 * @property {boolean} isPreview whether the result was computed when the site was built
 * @property {(changes: Partial<S> | ((now: S) => Partial<S>), isFinal?: boolean) => void} set
 *   Until a drag is final, the link and the history are left alone.
 * @property {Record<string, any>} ui passing state such as a hover; emptied by each new result
 * @property {(changes: Record<string, any>) => void} setUi
 * @property {(key: keyof S & string) => Content} control a setting's control, to put in a panel
 * @property {(title: string, body: () => Content) => void} openDialog
 * @property {(problem: string) => void} refuse says why something typed was not used
 * @property {() => Content} newRowsButton opens a file of rows for the first model to predict
 * @property {(text: string, keys: string) => Content} link into a lab, such as "lab=prune&seed=2"
 * @property {(text: string) => unknown} markdown some text as a lesson would show it
 * @property {Host} host
 */

/**
 * What a lab needs of the page in order to run students' code.
 * @typedef {object} Host
 * @property {ShadowRoot} root of the element, and so the same for as long as that lasts
 * @property {() => void} redraw
 * @property {(values: Values) => void} report sets fields of the lab's `Settings` that are no keys.
 *   The facts see them; the link does not, and the experiment is not run again.
 * @property {{ call: StudentsCall, stop: () => void }} students their Python
 *
 * @typedef {(name: string, request: string, options?: { code?: string, patience?: number })
 *   => Promise<{ answer?: any, failure?: import("#generated/kit.js").Failure }>} StudentsCall
 */

/**
 * @typedef {object} Panel
 * @property {string} id its name in the layout
 * @property {string} title
 * @property {Content} [note] beside the title: a legend or small controls; or a hint as plain text,
 *   which a phone shows only when the panel is enlarged
 * @property {import("../../widgets/figure.js").Figure} [figure]
 * @property {Content} [body] below the figure, or in place of one
 * @property {string} [tab] a short title, for when it shares its place with others
 * @property {number} [height] on a phone, against the other panel's; by default 21
 * @property {boolean} [isTall] two such panels do not fit on a phone together, and so take turns
 *
 * @typedef {{ areas: string[], columns: string, rows: string, fits?: boolean }} Layout
 *   Tracks are plain lengths or fractions, without `minmax`. A grid that `fits` is kept where there
 *   is little room, and needs no tabs.
 *
 * @typedef {object} Step Compiled from the lesson's file.
 * @property {Values} set undone on leaving the step, unless the next sets it too
 * @property {string} action the bold thing to do
 * @property {Record<string, string>} texts which Python fills in with facts
 * @property {string[]} show its panels, the one to touch first; all of them if there are none
 * @property {string[] | null} controls the keys in sight, and perhaps "actions"; by default the lab's
 * @property {Question[]} questions
 *
 * @typedef {{ id: string, choices: string[], sets: Values, reveal: string[] }} Question
 */

/**
 * What the build generates from a lab's spec.py and its lesson.
 * @template S, R, F
 * @typedef {object} Spec
 * @property {string} question
 * @property {Record<string, Declaration>} declarations
 * @property {Step[]} steps
 * @property {View<S, R, F>} [view] never set; it carries the types
 */

/**
 * @template S, R, F
 * @typedef {object} Drawing
 * @property {Controls<S>} controls
 * @property {Layout | ((view: View<S, R, F>) => Layout)} layout a CSS grid
 * @property {(view: View<S, R, F>) => Panel[]} panels
 * @property {(view: View<S, R, F>) => Content} [actions] at the right end of the controls
 * @property {(view: View<S, R, F>) => Content} [alert] across the page, above the panels
 * @property {(result: R, settings: S, direction: number) => Partial<S> | undefined} [turn] in a lab
 *   without steps, the settings a page on or back, if there is such a page
 * @property {string} [styles] the text of a style sheet of its own
 */

/** @typedef {Drawing<any, any, any> & { question: string, steps: Step[], settings: Record<string, Setting> }} Lab */

/**
 * @template S, R, F
 * @param {Spec<S, R, F>} spec
 * @param {NoInfer<Drawing<S, R, F>>} drawing
 * @returns {Lab}
 */
export function defineLab({ question, declarations, steps }, drawing) {
  const controls = /** @type {Controls<Values>} */ (drawing.controls);
  const keys = new Set(["step", ...Object.keys(controls), ...Object.keys(declarations)]);
  const settings = [...keys]
    .filter((key) => key in declarations)
    .map((key) => [
      key,
      { ...declarations[key], place: key in controls ? "more" : "none", ...controls[key] },
    ]);
  return { ...drawing, question, steps, settings: Object.fromEntries(settings) };
}
