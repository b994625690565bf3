<script lang="ts">
  import Hammer from '@lucide/svelte/icons/hammer'
  import type { ProposalSummary } from '../../shared/lifecycle'
  import { clip, oneLine } from '../../shared/untrusted-text'
  import Empty from '../components/Empty.svelte'
  import Page from '../components/Page.svelte'
  import TaskStatus from '../components/TaskStatus.svelte'
  import { app, formatNumber, t } from '../state/app.svelte'
  import { dialogs } from '../state/dialogs.svelte'
  import { navigation } from '../state/navigation.svelte'
  import { Task } from '../state/task.svelte'
  import { whenChanged } from '../state/when-changed.svelte'

  const TONES = { pending: 'info', applied: 'good', rejected: 'quiet', quarantined: 'bad', stale: 'quiet' }
  const isKnown = (status: string): status is keyof typeof TONES => Object.hasOwn(TONES, status)

  const task = new Task()
  let agentId = $state((app.agents.find((agent) => agent.pendingProposals > 0) ?? navigation.agent)?.id ?? '')
  let listed = $state.raw<{ agentId: string; proposals: ProposalSummary[] }>()
  const pending = $derived(app.agentsById.get(agentId)?.pendingProposals)
  const proposals = $derived(
    listed?.agentId === agentId
      ? listed.proposals.toSorted((a, b) => Number(b.status === 'pending') - Number(a.status === 'pending'))
      : undefined,
  )

  async function list() {
    const request = { agentId }
    const answer = await task.run('workshop:list', request)
    if (answer) listed = { ...request, proposals: answer }
  }

  whenChanged(() => [agentId, pending], list)
</script>

<Page title={t('view.workshop')} hint={t('workshop.hint')}>
  {#snippet actions()}<button class="button" onclick={() => (navigation.view = 'settings')}>
      {t('workshop.settings')}
    </button>{/snippet}
  {#if app.agents.length > 1}
    <div class="agents row wrap" role="group" aria-label={t('sidebar.agents')}>
      {#each app.agents as { id, pendingProposals } (id)}
        <button class="chip" aria-pressed={agentId === id} onclick={() => (agentId = id)}>
          <span class="clipped">{oneLine(id)}</span>{pendingProposals > 0
            ? formatNumber(pendingProposals)
            : ''}
        </button>
      {/each}
    </div>
  {/if}
  <TaskStatus {task} />
  {#if proposals?.length}
    <ul class="table">
      {#each proposals as summary (summary.id)}
        {const { name, description, kind, status } = $derived(summary)}
        <li class="row">
          <div class="grow">
            <p>
              <strong>{oneLine(name)}</strong>
              <span class="muted">· {t(kind === 'update' ? 'workshop.update' : 'workshop.create')}</span>
            </p>
            <p class="muted small">{clip(oneLine(description), 240)}</p>
          </div>
          <span class="small toned fixed" data-tone={isKnown(status) ? TONES[status] : 'quiet'}>
            {isKnown(status) ? t(`workshop.${status}`) : oneLine(status)}
          </span>
          <button
            class="button compact"
            aria-label={t('workshop.proposal', { name })}
            onclick={() => {
              dialogs.show(import('./ProposalDialog.svelte'), {
                agentId,
                summary,
                decided: () => void list(),
              })
            }}
          >
            {t('install.see')}
          </button>
        </li>
      {/each}
    </ul>
  {:else if proposals}
    <Empty icon={Hammer} title={t('workshop.none', { agent: agentId })} hint={t('workshop.none-hint')} />
  {/if}
</Page>

<style>
  .agents {
    gap: 5px;
  }
  li {
    gap: 14px;
  }
</style>
