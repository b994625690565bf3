<script lang="ts">
  import type { Agent } from '../../shared/snapshot'

  const { agent }: { agent: Agent } = $props()
  const share = $derived(Math.min(1, agent.prompt.chars / (agent.prompt.budget || 1)))
</script>

<span class={['track grow', { tight: agent.counts.cut > 0 || agent.prompt.format !== 'full' }]}>
  <span style:width="{share * 100}%"></span>
</span>

<style>
  span {
    display: block;
    height: 6px;
    border-radius: 3px;
    background: var(--accent);
  }
  .tight span {
    background: var(--warn-fill);
  }
  .track {
    min-width: 24px;
    background: var(--line);
  }
</style>
