import type { Component } from 'svelte'
import type { Label, Message } from '../../shared/words/message'

interface OpenDialog {
  component: Component<{ close: () => void }>
  props: object
}

export interface Question {
  title: Message
  body?: Message
  output?: string
  yes: Label
}

class Dialogs {
  open = $state.raw<OpenDialog[]>([])

  /** Takes the dialog's module as it loads, so that its code stays out of the first paint. */
  show<Props extends { close: () => void }>(
    module: Promise<{ default: Component<Props> }>,
    props: Omit<Props, 'close'>,
  ): void {
    void module.then(({ default: component }) => {
      if (this.open.some((dialog) => dialog.component === (component as unknown))) return
      this.open = [...this.open, { component: component as OpenDialog['component'], props }]
    })
  }

  close(dialog: OpenDialog): void {
    this.open = this.open.filter((other) => other !== dialog)
  }

  confirm(question: Question): Promise<boolean> {
    return new Promise((answer) => {
      this.show(import('../components/ConfirmDialog.svelte'), { question, answer })
    })
  }
}

export const dialogs = new Dialogs()
