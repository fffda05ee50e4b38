import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import type { Edit } from "./edits.js";
import { button, describe, element, setText, showRows } from "./page.js";
import type { Mistake } from "./worker/service.js";

const highlights = HighlightStyle.define([
  { tag: tags.comment, color: "var(--quiet)" },
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "#60d3a0" },
  { tag: tags.number, color: "var(--amber)" },
  { tag: tags.atom, color: "#f38abe" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
    ".cm-line": { paddingLeft: "calc(6ch + 6px)", textIndent: "-6ch" }, // Indents what wraps.
    ".cm-gutters": { background: "none", color: "#7d87a1" },
    ".cm-gutter-lint": { width: "1.1em" },
    ".cm-activeLine": { background: "none" },
    "&.cm-focused .cm-activeLine": { background: "#ffffff0a" },
    ".cm-line:has(.cm-lintRange, .cm-lintPoint)": { background: "#f0484833 !important" },
  },
  { dark: true },
);

/** The word at a mistake. The engine counts columns in code points, and CodeMirror in UTF-16. */
function rangeOf(text: Text, { line, column }: Mistake) {
  const row = text.line(Math.min(Math.max(line, 1), text.lines));
  const before = Array.from(row.text)
    .slice(0, Math.max(column - 1, 0))
    .join("");
  const word = /^("[^"]*"|[\w.+-]+|.?)/u.exec(row.text.slice(before.length))?.[0] ?? "";
  const from = row.from + before.length;
  return { from, to: from + word.length };
}

/** The scene's text, and its mistake. Tab is left to the browser, so that it moves the focus on. */
export class Editor {
  readonly #view = new EditorView({ parent: element("editor", HTMLElement) });
  readonly #extensions: Extension;
  #mistake: Mistake | undefined;

  constructor(onEdit: (text: string) => void) {
    this.#extensions = [
      lintGutter(),
      lineNumbers(),
      highlightActiveLine(),
      history(),
      indentOnInput(),
      bracketMatching(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(json),
      syntaxHighlighting(highlights),
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The scene's text" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit(this.text);
      }),
    ];
    button("mistake").onclick = () => {
      this.#goToMistake();
    };
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Starts afresh, with nothing to undo. */
  open(text: string): void {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    this.mark(undefined);
  }

  /** An edit like any other, which can be undone. */
  replace(text: string): void {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      annotations: isolateHistory.of("full"),
    });
  }

  /** The same of a part. Those that follow each other quickly are undone together. */
  apply(edit: Edit): void {
    this.#view.dispatch({ changes: edit });
  }

  focus(): void {
    this.#view.focus();
  }

  mark(mistake: Mistake | undefined, warnings: readonly string[] = []): void {
    this.#mistake = mistake;
    const { state } = this.#view;
    const marks = mistake ? [{ ...rangeOf(state.doc, mistake), message: mistake.message }] : [];
    this.#view.dispatch(
      setDiagnostics(
        state,
        marks.map((mark) => ({ ...mark, severity: "error" })),
      ),
    );
    element("sound", HTMLElement).hidden = !!mistake;
    showRows(element("warnings", HTMLElement), "warning", warnings, (row, warning) => {
      setText(row, warning.replace(/^scene:(\d+):\d+:/, "Line $1:"));
    });
    button("mistake").hidden = !mistake;
    setText("mistake", mistake ? describe(mistake) : "");
  }

  #goToMistake(): void {
    if (!this.#mistake) return;
    const { from, to } = rangeOf(this.#view.state.doc, this.#mistake);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.focus();
  }
}
