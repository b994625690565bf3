import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { EditorState } from '@codemirror/state'
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view'

const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '12.5px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-code)', lineHeight: '1.55', scrollbarWidth: 'thin' },
  '.cm-content': { caretColor: 'var(--text) !important' },
  '.cm-gutters': {
    background: 'var(--surface-side) !important',
    color: 'var(--text-muted) !important',
    border: 'none !important',
  },
  '.cm-specialChar': { color: 'var(--warn) !important' },
})

interface Options {
  text: string
  label: string
  changed: (text: string) => void
  save: () => void
}

/** Mounts an editor that gives back exactly the bytes it was given, apart from what the user types. */
export function mountEditor(host: HTMLElement, { text, label, changed, save }: Options): () => void {
  const mark = text.startsWith('\ufeff') ? '\ufeff' : ''
  // In a file with mixed endings, each carriage return stays in its line as a character that shows.
  const ending = text.includes('\r\n') && !/(?<!\r)\n/.test(text) ? '\r\n' : '\n'
  // The page's policy forbids the <style> element that CodeMirror uses anywhere but in a shadow root.
  const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' })
  const view = new EditorView({
    root,
    parent: root,
    doc: text.slice(mark.length),
    extensions: [
      EditorState.lineSeparator.of(ending),
      EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?|\n/g, ending)),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) changed(mark + state.sliceDoc())
      }),
      lineNumbers(),
      highlightSpecialChars({
        addSpecialChars: /[\u200c\u2060-\u2064\u202a-\u202c\u2068\u{e0000}-\u{e007f}]/u,
      }),
      history(),
      keymap.of([{ key: 'Mod-s', run: () => (save(), true) }, ...historyKeymap, ...defaultKeymap]),
      theme,
    ],
  })
  requestAnimationFrame(() => {
    view.focus()
  })
  return () => {
    view.destroy()
  }
}
