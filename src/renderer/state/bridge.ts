import type { Answer, Bridge, Channel, Request } from '../../shared/ipc'
import { Refusal } from '../../shared/words/message'

export const bridge = (window as unknown as { skilltray: Bridge }).skilltray

/** Throws a `Refusal` where the main process says no. */
export async function ask<Name extends Channel>(
  channel: Name,
  request: Request<Name>,
): Promise<Answer<Name>> {
  const reply = await bridge.request(channel, request)
  if ('refused' in reply) throw new Refusal(reply.refused)
  return reply.value
}
