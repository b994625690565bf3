import { describe, test } from 'vitest'
import { CASES } from '../support/home.js'
import { realHome } from '../support/openclaw.js'
import { randomHome } from '../support/random-home.js'
import { expectAgreement, keptOnFailure } from './agreement.js'

const [first, last] = (process.env.SKILLTRAY_SEEDS ?? '1-12').split('-').map(Number)
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index)

describe.concurrent('Skilltray agrees with OpenClaw', () => {
  test.for(Object.keys(CASES))('on the case %s', async (name, context) => {
    const agents = await expectAgreement(context.expect, keptOnFailure(realHome(CASES[name]), context))
    context.expect(agents.map(({ id }) => id)).toEqual(CASES[name].agents)
  })

  test.for(seeds)('on random home %i', async (seed, context) => {
    await expectAgreement(context.expect, keptOnFailure(realHome(randomHome(seed)), context))
  })
})
