import { ipcMain, type WebContents } from 'electron'
import { type Answer, type Channel, type Reply, type Request, requests } from '../../shared/ipc'
import { reasonOf } from '../../shared/words/message'
import { PAGE_URL } from './hardening'

export type Handlers = { [Name in Channel]: (request: Request<Name>) => Answer<Name> | Promise<Answer<Name>> }

const isChannel = (name: unknown): name is Channel =>
  typeof name === 'string' && Object.hasOwn(requests, name)

/** The only user of `ipcMain`. It answers the top frame of the app's own page, and no request that fails its schema. */
export function answerRequests(
  isOurs: (sender: WebContents) => boolean,
  handle: (channel: Channel, request: unknown) => Promise<unknown>,
): void {
  ipcMain.handle(
    'request',
    async ({ sender, senderFrame }, channel: unknown, request: unknown): Promise<Reply<unknown>> => {
      if (!isOurs(sender) || senderFrame !== sender.mainFrame || senderFrame.url !== PAGE_URL)
        throw new Error('Unknown sender.')
      // The schema's own report is left out, since it could quote a secret.
      const parsed = isChannel(channel) ? requests[channel].safeParse(request) : undefined
      if (!isChannel(channel) || !parsed?.success) return { refused: { kind: 'error.bad-request' } }
      try {
        return { value: await handle(channel, parsed.data) }
      } catch (error) {
        return { refused: reasonOf(error) }
      }
    },
  )
}
