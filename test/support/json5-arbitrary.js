import fc from 'fast-check'

export const KEYS = [
  'a',
  'b',
  'a.b',
  'null',
  'true',
  '__proto__',
  'constructor',
  'bird-log',
  "it's",
  'żółć',
  '',
]

export const comments = (text) => text.match(/note\d+/g) ?? []

/** Writes `value` as JSON5, taking each choice of style from `next`, which yields whole numbers. */
export function writeJson5(value, next) {
  const pick = (...options) => options[next() % options.length]
  const [eol, unit] = [pick('\n', '\r\n'), pick('  ', '\t', '    ')]
  let notes = 0
  const gap = () => pick('', '', '', '', ' ', ` /* note${notes++} , } */ `, ` // note${notes++} "${eol}`)
  const string = (text) => pick(JSON.stringify(text), `'${text.replace(/['\\]/g, '\\$&')}'`)
  const key = (name) => (/^[a-z_ż][\wżółć]*$/i.test(name) ? pick(name, name, string(name)) : string(name))

  function write(item, indent) {
    if (typeof item === 'string') return string(item)
    if (typeof item !== 'object' || item === null) return String(item)
    const inner = indent + unit
    const parts = Array.isArray(item)
      ? item.map((element) => write(element, inner))
      : Object.entries(item).flatMap(([name, member]) => [
          ...(next() % 9 === 8 ? [`${key(name)}: 0`] : []),
          `${key(name)}${gap()}:${pick(' ', gap())}${write(member, inner)}`,
        ])
    const [before, after] = pick(
      ['', ''],
      [' ', ' '],
      [eol + inner, eol + indent],
      [eol + inner, eol + indent],
    )
    const body = parts.map(
      (part, index) =>
        before + part + pick('', '', gap()) + (index < parts.length - 1 ? ',' : pick('', ',')) + gap(),
    )
    return `${Array.isArray(item) ? '[' : '{'}${gap()}${body.join('')}${after}${Array.isArray(item) ? ']' : '}'}`
  }
  return pick('', '\ufeff') + gap() + write(value, '') + gap() + pick('', eol)
}

export const styles = fc.array(fc.nat(1000), { minLength: 40, maxLength: 40 }).map((numbers) => () => {
  let index = 0
  return () => numbers[index++ % numbers.length]
})

const key = fc.constantFrom(...KEYS)
const scalar = fc.constantFrom(true, false, null, 7, -1.5, 'x', 'a // b', "it's", '"', '\\')

const { object, value } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('value'), { maxLength: 4 }), tie('object')),
  object: fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
}))

export const documents = fc.tuple(object, styles).map(([content, style]) => writeJson5(content, style()))

function nodesOf(node, path = []) {
  const children = typeof node === 'object' && node ? Object.entries(node) : []
  return [
    { node, path },
    ...children.flatMap(([name, child]) =>
      nodesOf(child, [...path, Array.isArray(node) ? Number(name) : name]),
    ),
  ]
}

const overlaps = (a, b) => a.path.slice(0, b.path.length).every((part, index) => part === b.path[index])

/** A batch of operations of the given kinds, no two of which touch the same value. */
export function operationsOn(root, kinds) {
  const options = nodesOf(root).flatMap(({ node, path }) => {
    const isList = Array.isArray(node)
    const byKind = {
      set: (typeof node !== 'object' || !node) && scalar.map((to) => ({ op: 'set', path, value: to })),
      insert:
        node &&
        typeof node === 'object' &&
        !isList &&
        fc
          .tuple(fc.array(key, { maxLength: 2 }), value)
          .map(([more, to]) => ({ op: 'set', path: [...path, 'new', ...more], value: to })),
      append:
        isList &&
        fc
          .array(scalar, { minLength: 1, maxLength: 3 })
          .map((values) => ({ op: 'append', path, values, beside: true })),
      remove: path.length > 0 && fc.constant({ op: 'remove', path }),
      rename:
        typeof path.at(-1) === 'string' && fc.constant({ op: 'rename', path, to: `was ${path.at(-1)}` }),
    }
    return kinds.map((kind) => byKind[kind]).filter(Boolean)
  })
  const clash = (a, b) =>
    overlaps(a, b) &&
    !(a.beside && b.op === 'remove' && b.path.length > a.path.length) &&
    !(b.beside && a.op === 'remove' && a.path.length > b.path.length)
  return fc
    .array(fc.oneof(...options), { minLength: 1, maxLength: 4 })
    .map((ops) => ops.filter((op, index) => !ops.slice(0, index).some((earlier) => clash(op, earlier))))
}
