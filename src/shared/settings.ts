import * as z from 'zod/mini'

const SETTINGS_VERSION = 1

const pixels = z.int().check(z.gte(-100_000), z.lte(100_000))

/** What the user can set from the window. */
export const preferencesSchema = z.object({
  language: z.enum(['system', 'en', 'pl']),
  theme: z.enum(['system', 'light', 'dark']),
  notifications: z.boolean(),
  /** The keys of the skills that have a checkbox in the tray. */
  pinned: z.array(z.string()),
  panes: z.object({ sidebar: pixels, detail: z.number().check(z.gt(0), z.lt(1)) }),
})

export const settingsSchema = z.extend(preferencesSchema, {
  version: z.literal(SETTINGS_VERSION),
  installation: z.partial(z.object({ profile: z.string(), folder: z.string() })),
  window: z.object({
    x: z.optional(pixels),
    y: z.optional(pixels),
    width: pixels,
    height: pixels,
    maximized: z.boolean(),
  }),
})

export type Preferences = z.infer<typeof preferencesSchema>
export type Settings = z.infer<typeof settingsSchema>
export type InstallationChoice = Settings['installation']

export const DEFAULT_SETTINGS: Settings = {
  version: SETTINGS_VERSION,
  installation: {},
  language: 'system',
  theme: 'system',
  notifications: true,
  pinned: [],
  panes: { sidebar: 212, detail: 0.5 },
  window: { width: 1280, height: 800, maximized: false },
}
