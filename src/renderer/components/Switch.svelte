<script lang="ts">
  interface Props {
    on: boolean
    label: string
    title?: string
    disabled?: boolean
    tabindex?: number
    onflip: () => void
  }
  const { on, label, title, disabled, tabindex, onflip }: Props = $props()
</script>

<button
  type="button"
  role="switch"
  aria-checked={on}
  aria-label={label}
  {title}
  {disabled}
  {tabindex}
  onclick={onflip}
></button>

<style>
  button {
    position: relative;
    display: block;
    flex: none;
    width: 32px;
    height: 24px;
    border-radius: 12px;
  }
  button::before,
  button::after {
    content: '';
    position: absolute;
    border-radius: 9px;
    transition: 0.1s;
  }
  button::before {
    inset: 3px 0;
    background: var(--line-strong);
  }
  button::after {
    inset: 5px auto auto 2px;
    width: 14px;
    height: 14px;
    background: #fff;
  }
  [aria-checked='true']::before {
    background: var(--accent);
  }
  [aria-checked='true']::after {
    translate: 14px;
  }
  @media (forced-colors: active) {
    button::before,
    button::after {
      outline: 1px solid;
    }
  }
</style>
