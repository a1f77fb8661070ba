package hockey

import (
	"math"
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

// A trial is a game solved exactly, to judge the fast coach by.
type trial struct {
	home, away team
	exact      plan
	value      float64
}

func newTrial(home, away team) trial {
	odds := standard.exact.odds(home, away)
	return trial{home, away, standard.exact.plan(home, away), odds.value()}
}

// error returns the fast coach's value less the exact one.
func (tr *trial) error(c *fastCoach) float64 {
	odds := c.odds(tr.home, tr.away)
	return odds.value() - tr.value
}

// homeLoss returns the goals that the fast coach gives up at home to the exact one.
func (tr *trial) homeLoss(c *fastCoach) float64 {
	t, homes, earned := c.rules, c.plan(tr.home, tr.away).home, 0.0
	for _, o := range tr.exact.openings {
		expected := c.expect(tr.away, o.away[0].lines[0])
		for _, home := range homes {
			answer := t.bestAnswer(home.lines, expected)
			for _, away := range o.away {
				earned += home.chance * away.chance * float64(t.lookUpGame(home.lines, away.lines, answer).net())
			}
		}
	}
	return tr.value - earned
}

// expect returns the lineup that the fast coach expects after a first line: the
// one on its menu, or for a line that it never sends itself, the rest by rank.
func (c *fastCoach) expect(away team, first line) lineup {
	for _, p := range c.away {
		if lines := p.lineup(&away); lines[0] == first {
			return lines
		}
	}
	rest := away[:]
	for _, skill := range first {
		i := slices.Index(rest, skill)
		rest = slices.Delete(rest, i, i+1)
	}
	return lineup{first, line(rest), line(rest[lineSize:])}
}

// awayLoss returns the goals that the fast coach gives up away to the exact one,
// whose answers are the safest for its mix, with no knowledge of the fast coach.
func (tr *trial) awayLoss(tb testing.TB, c *fastCoach) float64 {
	s := newSolver(c.rules, tr.home, tr.away)
	p := plan{home: tr.exact.home}
	for _, o := range c.plan(tr.home, tr.away).openings {
		p.openings = append(p.openings, opening{o.away, answersTo(tb, s, p.home, o.away[0].lines[0])})
	}
	odds := p.odds(c.rules)
	return odds.value() - tr.value
}

// answersTo returns the exact coach's answers to any first line.
func answersTo(tb testing.TB, s *solver, home []choice, first line) [][lineCount]float64 {
	var mix []*candidate
	for _, h := range home {
		var lines split
		for i, l := range h.lines {
			lines[i] = uint16(slices.Index(s.home.lines, l))
		}
		slices.Sort(lines[:])
		c := s.newCandidate(slices.Index(s.home.splits, lines))
		c.chance = h.chance
		mix = append(mix, c)
	}
	answers, err := s.answerer.answers(mix, s.openings[slices.Index(s.away.lines, first)])
	if err != nil {
		tb.Fatal(err)
	}
	return answers
}

// A source draws teams of one kind.
type source struct {
	name string
	draw func(rng *games.Rand) team
}

var (
	anyTeam    = source{"uniform", func(rng *games.Rand) team { return standard.census().random(rng) }}
	randomTeam = source{"first population", func(rng *games.Rand) team { return standard.Random(rng).team }}
	// Evolution seeks out the fast coach's errors, and so do these.
	evolvedTeam = source{"evolved", func(rng *games.Rand) team {
		t := standard.Random(rng).team
		for range 1 + rng.IntN(3) {
			t = replier{}.start(standard, rng)(&t)
		}
		return t
	}}
	sources = []source{anyTeam, randomTeam, evolvedTeam}
)

func (s source) trials(seed games.Seed, count int) []trial {
	rng := seed.For(s.name).Rand()
	trials := make([]trial, count)
	for i := range trials {
		trials[i] = newTrial(s.draw(&rng), s.draw(&rng))
	}
	return trials
}

func TestFastCoachAgreesWithItsPlan(t *testing.T) {
	rng := games.Seed(1).Rand()
	for _, rules := range append(variants, DefaultRules()) {
		g := mustOpen(rules)
		for range 100 {
			home, away := g.Random(&rng).team, g.Random(&rng).team
			p := g.fast.plan(home, away)
			checkPlan(t, p, home, away)
			var want odds
			for c := range p.courses {
				_, s := rules.rounds(c.home, c.away, c.answer)
				want.add(s, c.chance)
			}
			if got := g.fast.odds(home, away); got != want {
				t.Fatalf("%+v: %v at home to %v has odds %v, but %v by the rules", rules, home, away, got, want)
			}
		}
	}
}

func TestFastCoachIsNearTheExactOne(t *testing.T) {
	trials := anyTeam.trials(3, 60)
	var off, home, away float64
	for _, tr := range trials {
		off += math.Abs(tr.error(standard.fast))
		atHome, atAway := tr.homeLoss(standard.fast), tr.awayLoss(t, standard.fast)
		if min(atHome, atAway) < -1e-6 {
			t.Errorf("%v at home to %v: the fast coach beats an equilibrium, so it must be peeking", tr.home, tr.away)
		}
		home, away = home+atHome, away+atAway
	}
	if n := float64(len(trials)); max(off, home, away)/n > 0.25 {
		t.Errorf("it is off by %.3f goals a game, and loses %.3f at home and %.3f away", off/n, home/n, away/n)
	}
}

// BenchmarkFastCoachError reports goals a game, on teams that the menus were not tuned on.
func BenchmarkFastCoachError(b *testing.B) {
	c := standard.fast
	for _, source := range sources {
		b.Run(source.name, func(b *testing.B) {
			trials := source.trials(2, 300)
			var off, bias, worst, home, away float64
			for _, tr := range trials {
				e := tr.error(c)
				off, bias, worst = off+math.Abs(e), bias+e, max(worst, math.Abs(e))
				home, away = home+tr.homeLoss(c), away+tr.awayLoss(b, c)
			}
			n := float64(len(trials))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(off/n, "mean-abs-error")
			b.ReportMetric(bias/n, "bias")
			b.ReportMetric(worst, "worst-error")
			b.ReportMetric(home/n, "home-loss")
			b.ReportMetric(away/n, "away-loss")
		})
	}
}

// BenchmarkFastCoach times one game, between teams that change every time.
func BenchmarkFastCoach(b *testing.B) {
	rng := games.Seed(1).Rand()
	teams := make([]team, 1<<12)
	for i := range teams {
		teams[i] = anyTeam.draw(&rng)
	}
	tallies()
	for b.Loop() {
		standard.fast.odds(teams[rng.IntN(len(teams))], teams[rng.IntN(len(teams))])
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N), "ns/game")
}
