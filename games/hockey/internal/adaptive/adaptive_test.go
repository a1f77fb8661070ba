package adaptive

import (
	"context"
	"slices"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
	"github.com/contender/contender/games/hockey/internal/teams"
	"github.com/contender/contender/internal/stats"
)

var (
	space = teams.NewSpace(coach.Rules{MinSkill: 1, MaxSkill: 11, Margin: 3}, 90)
	safe  = space.Equilibrium(context.Background())
)

func newTestPicker(seed games.Seed) *picker {
	return newPicker(space, safe, &allowance{goals: startingAllowance}, new(seed.Rand()))
}

// mindReader plays a series against an opponent that knows all that the picker does,
// except its coin. It keeps one team until a reply may come, and then punishes that
// reply. It returns the picker's expected net goals per pair, with the fast coach.
func mindReader(seed games.Seed) (net float64) {
	const pairs = 100
	p, rng, replies := newTestPicker(seed.Key(0)), seed.Key(1).Rand(), space.NewReplies(safe)
	lure := safe.Draw(&rng)
	var last *live.Pair
	for range pairs {
		if last = (&live.Pair{Team: p.pick(last), Opponent: lure}); p.chance > 0 {
			replies.Search(teams.Only(p.reply), 300, &rng)
			last.Opponent, _ = replies.Best(teams.Only(p.reply))
			net += p.chance * space.Edge(p.reply, last.Opponent)
		}
		for _, s := range safe {
			net += (1 - p.chance) * s.Weight * space.Edge(s.Team, last.Opponent)
		}
	}
	return net / pairs
}

func TestAMindReaderWinsLittle(t *testing.T) {
	if net := (mindReader(1) + mindReader(2)) / 2; net < -0.3 {
		t.Errorf("it nets %v goals per pair", net)
	}
}

// BenchmarkMindReader measures the worst case. Give it -benchtime 40x.
func BenchmarkMindReader(b *testing.B) {
	var nets stats.Sample
	for b.Loop() {
		nets.Add(mindReader(games.Seed(nets.Count())))
	}
	b.ReportMetric(nets.Mean(), "goals/pair")
	b.ReportMetric(nets.Margin(), "±")
}

func TestForecastLearnsWhenAndWhat(t *testing.T) {
	rng := games.Seed(1).Rand()
	a, b, c := space.Random(&rng), space.Random(&rng), space.Random(&rng)
	cycle := []coach.Team{a, a, b, c, b}
	for name, next := range map[string]func(pair int, last *live.Pair) coach.Team{
		"a cycle with repeats": func(pair int, _ *live.Pair) coach.Team { return cycle[pair%len(cycle)] },
		"four pairs each":      func(pair int, _ *live.Pair) coach.Team { return []coach.Team{a, b, c}[pair/4%3] },
		"a counter":            func(_ int, last *live.Pair) coach.Team { return space.Counter(last.Team) },
	} {
		p := newTestPicker(1)
		last := &live.Pair{Team: p.pick(nil), Opponent: a}
		for pair := 1; pair < 36; pair++ {
			came := next(pair, last)
			last = &live.Pair{Team: p.pick(last), Opponent: came}
			if pair < 30 {
				continue
			}
			if likeliest := p.forecast()[0]; likeliest.Team != came {
				t.Errorf("%s: for pair %d it expects %v, and %v came", name, pair, likeliest, came)
			}
		}
	}
}

func TestTemplateIsLearnedThroughEqualPlayers(t *testing.T) {
	template, rng := coach.Template([]byte("cabbacacbbcaabc")), games.Seed(1).Rand()
	m, hits := lineModel{sends: true}, 0
	for game := range 30 {
		g := &live.Game{Team: safe[0].Team, Opponent: space.Random(&rng)}
		lineup := template.Lineup(g.Opponent)
		expected := m.forecast(g, space.Fast.Plan(g.Team, g.Opponent).Away())
		if game >= 20 && m.moves(&expected[0].Lines, &lineup) == 0 {
			hits++
		}
		g.Theirs = lineup[:]
		m.learn(g)
	}
	if hits < 9 {
		t.Errorf("it foretold %d of the last 10 lineups, each of a new team", hits)
	}
}

func TestAwayReplyWinsWhatItExpectsFromAGreedyCoach(t *testing.T) {
	m, rng := newAnswerModel(&space.Rules), games.Seed(1).Rand()
	const thrifty = 1
	for _, trust := range m.trust {
		clear(trust)
		trust[thrifty] = 1
	}
	for range 10 {
		team, home := space.Random(&rng), coach.Template([]byte("aaaaabbbbbccccc")).Lineup(space.Numbered(rng.IntN(space.Count())))
		lineup, want := m.bestAway(team, []coach.Choice{{Lines: home, Chance: 1}})
		left, net := home[:], 0
		for _, sent := range lineup {
			liking := func(l coach.Line) int { return live.Thrifty(live.NewOption(&space.Rules, l, sent)) }
			answer := slices.MaxFunc(left, func(a, b coach.Line) int { return liking(a) - liking(b) })
			net -= space.LookUpRound(answer, sent).Net()
			i := slices.Index(left, answer)
			left = slices.Concat(left[:i], left[i+1:])
		}
		if float64(net) != want {
			t.Errorf("%v nets %d against %v, but expects %v", lineup, net, home, want)
		}
	}
}
