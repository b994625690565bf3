<script lang="ts">
  import type { Skill } from '../../shared/snapshot'
  import { app, say, t } from '../state/app.svelte'
  import { flip, isOn } from '../state/editing.svelte'
  import Switch from './Switch.svelte'

  const { skill }: { skill: Skill } = $props()
  const { readOnly } = $derived(app.installation)
  const label = $derived(t('switch.label', { name: skill.name }))
</script>

<!-- A row may be refilled with another skill, which must inherit neither the focus nor a sliding knob. -->
{#key skill.id}
  <Switch
    on={isOn(skill)}
    {label}
    title={readOnly ? say(readOnly) : label}
    disabled={readOnly !== undefined}
    tabindex={-1}
    onflip={() => flip(skill)}
  />
{/key}
