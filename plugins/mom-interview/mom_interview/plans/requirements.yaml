# Leave nothing assumed. A caller's pending_questions are asked first, under this same policy.
plan: requirements
takes: pending_questions
export: summary
intents:
  feature:
    {least: 10, checks: 1, lenses: [negative-space, stakeholders, pre-mortem, dependencies, minimum-version, laddering]}
  architecture:
    least: 15
    checks: 1
    lenses: [rejected-alternatives, dependencies, time-horizon, cascade-effects, inversion, negative-space]
    hints: [architecture, 아키텍처]
  refactor:
    least: 10
    checks: 1
    lenses: [cascade-effects, negative-space, opportunity-cost, kill-criterion, dependencies]
    hints: [refactor, refactoring, 리팩터링, 리팩토링]
  bug-fix:
    least: 10
    checks: 1
    lenses: [confidence-level, cascade-effects, feedback-loops, laddering, inversion]
    hints: [bug, fix, crash, 버그]
  chore:
    least: 10
    checks: 1
    lenses: [minimum-version, opportunity-cost, dependencies, negative-space]
    hints: [chore, upgrade, bump]
  non-engineering: {least: 10, lenses: [laddering, stakeholders, feedback-loops, pre-mortem]}
default_intent: feature
gate:
  categories: [strategic, systemic, devils-advocate]
  one_of_lenses: [negative-space, laddering]
  closing:
    en: Is there anything that we have not covered? If not, say “nothing else”.
    ko: 아직 다루지 않은 내용이 있나요? 없다면 “없음”이라고 답해 주세요.
  nothing_else: [nothing else, nothing more, nothing, none, that's all, 없음, 없습니다, 없어요]
  one_more:
    en: What else could somebody who builds this get wrong?
    ko: 이것을 만드는 사람이 또 무엇을 오해할 수 있을까요?
probes:
  - name: hedge
    words: [probably, usually, I guess, case by case, case-by-case, maybe, perhaps, not sure, I think so, it depends,
            아마, 보통, 대부분, 별로, 꼭 필요한 건 아닌데, 잘 모르겠는데, 대충, 적당히]
    suffixes: &particles [도, 은, 는, 의, 이, 가, 을, 를, 요, 예요, 이요, 이에요, 입니다, 만, 에, 에게, 들]
    rounds: 2
    counts: true
    must_resolve: true
    text:
      en: You said “{words}”. When is that not so, and what should happen then?
      ko: “{words}”(이)라고 하셨습니다. 그렇지 않은 경우는 언제이고, 그때는 어떻게 되어야 하나요?
  - name: term
    words: [account, accounts, user, users, 계정, 사용자]
    suffixes: *particles
    once_per_word: true
    counts: true
    text:
      en: “{words}” can mean several things. What exactly do you mean by it here?
      ko: “{words}”은(는) 여러 뜻으로 쓰입니다. 여기서는 정확히 무엇을 가리키나요?
questions:
  - id: goal
    topic: {en: Goal, ko: 목표}
    summary: goal
    text: {en: "What must be true when this is done?", ko: "이 일이 끝났을 때 무엇이 달라져 있어야 하나요?"}
  - id: reason
    topic: {en: Reason, ko: 이유}
    summary: intent
    text: {en: "What happened that makes this worth doing now?", ko: "어떤 일이 있었기에 지금 이 일을 하려고 하나요?"}
  - id: negative-space
    lens: strategic/negative-space
    topic: {en: Out of scope, ko: 범위 밖}
    summary: deferrals
    text:
      en: What must this deliberately not do?
      ko: 일부러 하지 않기로 한 것은 무엇인가요?
  - id: dependencies
    lens: systemic/dependencies
    topic: {en: Dependencies, ko: 의존성}
    text:
      en: What does this rely on that you do not control?
      ko: 직접 통제할 수 없는데 의존해야 하는 것은 무엇인가요?
  - id: pre-mortem
    lens: devils-advocate/pre-mortem
    topic: {en: Pre-mortem, ko: 사전 부검}
    text:
      en: It is six months on, and this has failed. What went wrong?
      ko: 6개월 뒤 이 일이 실패했다면, 무엇 때문일까요?
  - id: stakeholders
    lens: strategic/stakeholders
    topic: {en: Stakeholders, ko: 이해관계자}
    text:
      en: Who is affected by this but has not been asked?
      ko: 영향을 받지만 아직 의견을 묻지 않은 사람은 누구인가요?
  - id: cascade-effects
    lens: systemic/cascade-effects
    topic: {en: Cascade effects, ko: 연쇄 효과}
    text:
      en: When this changes, what else has to change?
      ko: 이것이 바뀌면 또 무엇이 바뀌어야 하나요?
  - id: minimum-version
    lens: devils-advocate/minimum-version
    topic: {en: Minimum version, ko: 최소 버전}
    text:
      en: What is the smallest version that is still worth having?
      ko: 그래도 쓸모가 있는 가장 작은 형태는 무엇인가요?
  - id: rejected-alternatives
    lens: strategic/rejected-alternatives
    topic: {en: Rejected alternatives, ko: 기각한 대안}
    text:
      en: Which other ways did you rule out, and why?
      ko: 검토했다가 제외한 방법은 무엇이고, 왜 제외했나요?
  - id: time-horizon
    lens: systemic/time-horizon
    topic: {en: Time horizon, ko: 시간 범위}
    text:
      en: How long must this last, and what will have changed by then?
      ko: 얼마나 오래 써야 하고, 그때까지 무엇이 달라질까요?
  - id: laddering
    lens: devils-advocate/laddering
    topic: {en: Deeper need, ko: 근본 필요}
    summary: intent
    text:
      en: Why does that matter? What does it get you in the end?
      ko: 그것이 왜 중요한가요? 결국 무엇을 얻게 되나요?
  - id: opportunity-cost
    lens: strategic/opportunity-cost
    topic: {en: Opportunity cost, ko: 기회비용}
    summary: deferrals
    text:
      en: What will wait because this is being done?
      ko: 이 일 때문에 미뤄지는 일은 무엇인가요?
  - id: feedback-loops
    lens: systemic/feedback-loops
    topic: {en: Feedback loops, ko: 피드백 루프}
    text:
      en: How will you find out whether it is working?
      ko: 잘 작동하는지 어떻게 알 수 있나요?
  - id: inversion
    lens: devils-advocate/inversion
    topic: {en: Inversion, ko: 역발상}
    text:
      en: What would be the surest way to make this useless?
      ko: 이것을 쓸모없게 만드는 가장 확실한 방법은 무엇일까요?
  - id: confidence-level
    lens: strategic/confidence-level
    topic: {en: Confidence, ko: 확신 수준}
    text:
      en: Which of these beliefs have you checked, and which are guesses?
      ko: 전제 가운데 확인한 것과 추측인 것은 각각 무엇인가요?
  - id: kill-criterion
    lens: devils-advocate/kill-criterion
    topic: {en: Kill criterion, ko: 중단 기준}
    text:
      en: What would you have to see to stop this work?
      ko: 무엇을 보게 되면 이 일을 중단하시겠어요?
