<script lang="ts">
  import type { Agent, Verdict } from '../../shared/snapshot'
  import { say, t } from '../state/app.svelte'
  import { LOOKS, standingOf } from './standing'
  import StandingIcon from './StandingIcon.svelte'
  import Words from './Words.svelte'

  /** `otherwise` stands in for the reason where there is none. */
  const { verdict, agent, otherwise }: { verdict: Verdict; agent?: Agent; otherwise?: string } = $props()
  const { standing, reason } = $derived(standingOf(verdict, agent))
</script>

<span class="line small" data-tone={LOOKS[standing].tone} title={reason && say(reason)}>
  <StandingIcon {standing} />
  <span class="clipped">
    <span class="toned">{t(`status.${standing}`)}</span>
    {#if reason}<span class="toned">· <Words message={reason} /></span>{:else if otherwise}<span
        class="muted"
      >
        · {otherwise}
      </span>{/if}
  </span>
</span>

<style>
  .line {
    display: flex;
    align-items: center;
    gap: 5px;
  }
</style>
