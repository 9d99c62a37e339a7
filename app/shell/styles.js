/** The style sheets that every lab has, in the order of their cascade. */

import { unsafeCSS } from "lit";
import controls from "../../static/controls.css";
import dialogs from "../../static/dialogs.css";
import homework from "../../static/homework.css";
import layout from "../../static/layout.css";
import lesson from "../../static/lesson.css";
import narrow from "../../static/narrow.css";
import navigation from "../../static/navigation.css";
import presenting from "../../static/presenting.css";
import theme from "../../static/theme.css";

export const STYLES = [
  theme,
  layout,
  controls,
  lesson,
  homework,
  navigation,
  narrow,
  dialogs,
  presenting,
].map(unsafeCSS);
