<script lang="ts">
  interface Props {
    label: string
    value: number
    min: number
    max: number
    /** The value that belongs to a pointer at this x. */
    valueAt: (x: number) => number
    /** The change for a press of the right arrow. */
    step: number
    done: () => void
  }
  let { label, value = $bindable(), min, max, valueAt, step, done }: Props = $props()

  const move = (to: number) => (value = Math.max(min, Math.min(max, to)))

  function onkeydown({ key }: KeyboardEvent) {
    if (key !== 'ArrowLeft' && key !== 'ArrowRight') return
    move(value + (key === 'ArrowLeft' ? -step : step))
    done()
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  role="separator"
  aria-orientation="vertical"
  aria-label={label}
  aria-valuenow={Math.round(((value - min) / (max - min)) * 100)}
  tabindex="0"
  {onkeydown}
  onpointerdown={(event) => {
    event.currentTarget.setPointerCapture(event.pointerId)
  }}
  onpointermove={(event) =>
    event.currentTarget.hasPointerCapture(event.pointerId) && move(valueAt(event.clientX))}
  onlostpointercapture={done}
></div>

<style>
  div {
    position: relative;
    z-index: 2;
    flex: none;
    width: 1px;
    background: var(--line);
    cursor: col-resize;
    outline-offset: 0;
  }
  div::after {
    content: '';
    position: absolute;
    inset: 0 -5px 0 -1px;
  }
</style>
