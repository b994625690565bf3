// Draws the app and tray icons. Needs rsvg-convert and ImageMagick; the results are committed.
import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync } from 'node:fs'

const [INDIGO, AMBER] = ['#4a63e7', '#f2a81d']
const TRAY = 'M3 13.5v4A2.5 2.5 0 0 0 5.5 20h13a2.5 2.5 0 0 0 2.5-2.5v-4h-4.6l-1.5 2.6H9.1l-1.5-2.6Z'
const MARKS = { fine: 'm8 7.6 2.9 2.9L16.4 5', attention: 'M12 3.4v4.4m0 3.9v.1' }

const svg = (content) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">${content}</svg>`

const glyph = (state, colour) => `<g stroke="${colour}" stroke-linecap="round" stroke-linejoin="round">
  <path d="${TRAY}" fill="${colour}" stroke-width="1.2"/><path d="${MARKS[state]}" fill="none" stroke-width="2.5"/></g>`

/** A coloured tile shows on light and dark panels alike. */
const tile = (state) =>
  svg(`<rect x=".5" y=".5" width="23" height="23" rx="5.5" fill="${state === 'fine' ? INDIGO : AMBER}"/>
    <g transform="translate(2.4 2.4) scale(.8)">${glyph(state, state === 'fine' ? '#fff' : '#2b1d00')}</g>`)

const appIcon =
  svg(`<linearGradient id="sky" x2="0" y2="1"><stop stop-color="#6a82ff"/><stop offset="1" stop-color="#2f45c4"/></linearGradient>
  <rect x="2.3" y="2.3" width="19.4" height="19.4" rx="4.4" fill="url(#sky)"/>
  <g transform="translate(4.8 4.6) scale(.6)">${glyph('fine', '#fff')}</g>`)

function draw(image, size, file) {
  execFileSync('rsvg-convert', ['-w', size, '-h', size, '-o', file].map(String), { input: image })
  return file
}

mkdirSync('resources/icons', { recursive: true })
draw(appIcon, 1024, 'build/icon.png')
draw(appIcon, 256, 'resources/icons/app.png')
for (const state of Object.keys(MARKS)) {
  const base = `resources/icons/${state}`
  draw(tile(state), 48, `${base}.png`)
  draw(svg(glyph(state, '#000')), 16, `${base}Template.png`)
  draw(svg(glyph(state, '#000')), 32, `${base}Template@2x.png`)
  const sizes = [16, 20, 24, 32, 48].map((size) => draw(tile(state), size, `${base}-${size}.png`))
  execFileSync('convert', [...sizes, `${base}.ico`])
  for (const file of sizes) rmSync(file)
}
